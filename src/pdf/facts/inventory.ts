import { canDecode, decodeStream } from "../decode_stream.ts";
import { get, getDict, getList, getName, getNumber, getText, textOf } from "../entries.ts";
import { type PDFObject, PDFRawStream } from "../objects.ts";
import type { PdfFile } from "../pdf_file.ts";
import { decodeText } from "../text_strings.ts";
import { fileNameOf } from "./attachments.ts";
import { reachableObjects } from "./reachable_objects.ts";

export interface Inventory {
  fonts: { name: string; type?: string; embedded: boolean; to_unicode: boolean }[];
  images: { width?: number; height?: number; color_space?: string; filter?: string }[];
  /** `trigger` is the key that holds the action, such as OpenAction. */
  scripts: { trigger: string; excerpt: string }[];
  launch_actions: { trigger: string; target?: string }[];
  /** Actions that send form data away, or open another file. */
  external_actions: { type: string; target?: string }[];
}

const EXCERPT_LENGTH = 200;
const EXTERNAL_ACTIONS = ["SubmitForm", "ImportData", "GoToR", "GoToE"];
const FONT_TYPES = ["Type0", "Type1", "MMType1", "Type3", "TrueType"];

function describeFont(font: PDFObject): Inventory["fonts"][number] {
  const type = getName(font, "Subtype");
  const descriptor = getDict(getList(font, "DescendantFonts")[0] ?? font, "FontDescriptor");
  return {
    name: getName(font, "BaseFont") ?? getName(descriptor, "FontName") ?? "",
    type,
    embedded: type === "Type3" || ["FontFile", "FontFile2", "FontFile3"].some((key) => get(descriptor, key)),
    to_unicode: !!get(font, "ToUnicode"),
  };
}

function describeImage(image: PDFObject): Inventory["images"][number] {
  return {
    width: getNumber(image, "Width"),
    height: getNumber(image, "Height"),
    color_space: textOf(getList(image, "ColorSpace")[0]),
    filter: textOf(getList(image, "Filter").at(-1)),
  };
}

function excerptOf(action: PDFObject): string {
  const script = get(action, "JS");
  const text = script instanceof PDFRawStream && canDecode(script)
    ? decodeText(decodeStream(script).subarray(0, 4 * EXCERPT_LENGTH))
    : getText(action, "JS") ?? "";
  return text.slice(0, EXCERPT_LENGTH).toWellFormed();
}

export function takeInventory(file: PdfFile): Inventory {
  const found: Inventory = { fonts: [], images: [], scripts: [], launch_actions: [], external_actions: [] };
  for (const [object, trigger] of reachableObjects(file)) {
    const subtype = getName(object, "Subtype") ?? "", action = getName(object, "S") ?? "";
    const target = (): string | undefined => fileNameOf(get(object, "F") ?? get(object, "Win"));
    if (FONT_TYPES.includes(subtype)) found.fonts.push(describeFont(object));
    if (subtype === "Image" && trigger !== "SMask" && trigger !== "Mask") found.images.push(describeImage(object));
    if (action && get(object, "JS")) found.scripts.push({ trigger, excerpt: excerptOf(object) });
    if (action === "Launch") found.launch_actions.push({ trigger, target: target() });
    if (EXTERNAL_ACTIONS.includes(action)) found.external_actions.push({ type: action, target: target() });
  }
  return { ...found, fonts: [...new Map(found.fonts.map((font) => [JSON.stringify(font), font])).values()] };
}
