import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { mmToPoints } from "../../base/units.ts";
import { boxOf } from "../../model/bounds.ts";
import { transformBox } from "../../model/box.ts";
import { get, getDict, listFields, type LiteralDict, type PDFDict, pushTo, put, textString } from "../../pdf/mod.ts";
import { flagOf } from "../forms/field_flags.ts";
import { drawFields } from "../forms/fill_form.ts";
import { setValue } from "../forms/set_value.ts";
import { addAppearance, backdrop } from "../forms/widget_art.ts";
import { frameOf } from "../forms/widget_style.ts";
import type { Editor } from "./editor.ts";
import { type Arguments, defineOperation, fontSize, length, type Operation, words } from "./operation.ts";
import { place, placement, spotsOf } from "./place.ts";

const input = {
  name: words.refine((name) => !name.includes("."), "must have no dot"),
  type: z.enum(["text", "multiline", "checkbox", "choice", "signature"]).default("text"),
  value: z.union([z.string(), z.boolean()]).optional(),
  options: z.array(z.string()).min(1).optional(),
  label: z.string().optional(),
  required: z.boolean().optional(),
  size: fontSize.optional(),
  ...place,
  width: length.optional(),
  height: length.optional(),
};

type NewField = Arguments<typeof input>;

/** With the usual width and height, in millimetres. */
const KINDS: Record<NewField["type"], { FT: string; flags?: number; size: [number, number] }> = {
  text: { FT: "Tx", size: [60, 6] },
  multiline: { FT: "Tx", flags: flagOf("multiline"), size: [60, 20] },
  checkbox: { FT: "Btn", size: [4, 4] },
  choice: { FT: "Ch", flags: flagOf("combo"), size: [60, 6] },
  signature: { FT: "Sig", size: [60, 18] },
};
const REQUIRED = 2;
/** How far a box reaches below its label's baseline. */
const DESCENT = 4;

function formOf({ file, job }: Editor): PDFDict {
  if (!getDict(file.catalog, "AcroForm")) put(file.catalog, "AcroForm", file.add({ Fields: [] }));
  const form = getDict(file.catalog, "AcroForm")!;
  if (get(form, "XFA")) job.warn("the form has an XFA copy, and viewers that show that will not show the new field");
  return form;
}

/** The font in which a viewer shows what is typed. */
function defaultAppearance({ file }: Editor, form: PDFDict, size: number): LiteralDict {
  if (!getDict(form, "DR")) put(form, "DR", {});
  const resources = getDict(form, "DR")!;
  if (!getDict(resources, "Font")) put(resources, "Font", {});
  const fonts = getDict(resources, "Font")!;
  if (!get(fonts, "Helv")) {
    put(
      fonts,
      "Helv",
      file.add({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" }),
    );
  }
  return { DA: textString(`/Helv ${size} Tf 0 g`) };
}

function check(editor: Editor, { name, type, options, value }: NewField): void {
  if (listFields(editor.file).some((field) => field.name.split(".")[0] === name)) {
    throw new Failure(`the form already has a field ${quote(name)}`, "choose another name, or fill that one");
  }
  if ((type === "choice") !== (options !== undefined)) throw new Failure("a choice, and only a choice, has options");
  if (type === "signature" && value !== undefined) {
    throw new Failure("a signature field has no value", "sign it instead");
  }
}

export const field: Operation = defineOperation({
  input,
  kind: ({ type }) => type === "signature" ? "signature field" : "other",
  async run(args, editor) {
    check(editor, args);
    const { file, job, means: { fontPaths } } = editor,
      { name, type, value } = args,
      { FT, flags = 0, size } = KINDS[type];
    const [spot, ...more] = await spotsOf(editor, args, "1");
    if (more.length > 0) throw new Failure("a field is on one page", "add one for each, with names of their own");
    const { width = mmToPoints(size[0]), height = mmToPoints(size[1]) } = args;
    const baseline = type === "multiline" ? 3 * DESCENT : height - Math.min(DESCENT, height / 5);
    const box = transformBox(
      boxOf({ x: 0, y: 0, width, height }),
      placement(editor, spot, args, { width, height, baseline }),
    );
    const form = formOf(editor), label = textString(args.label ?? args.after ?? name);
    const ref = editor.overlay.annotate(spot.page, box, {
      Subtype: "Widget",
      FT,
      T: textString(name),
      TU: label,
      Contents: label,
      Ff: flags | (args.required ? REQUIRED : 0) || undefined,
      Opt: args.options?.map(textString),
      MK: { BC: [0.5], R: spot.page.rotate || undefined },
      ...(FT === "Tx" || FT === "Ch") && defaultAppearance(editor, form, args.size ?? 0),
    });
    pushTo(form, "Fields", ref);
    const added = listFields(file).filter((each) => each.ref === ref), { dict } = added[0], frame = frameOf(dict);
    if (!frame) throw new Failure("the field is too small to see");
    if (type === "signature") put(dict, "AP", { N: addAppearance(file, frame, backdrop(dict, frame)) });
    if (value !== undefined) setValue(added, value);
    await drawFields(job, file, listFields(file).filter((each) => each.ref === ref), { isFinal: false, fontPaths });
    return { count: 1 };
  },
});
