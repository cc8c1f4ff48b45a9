import { lazy } from "../../base/lazy.ts";
import {
  dictOf,
  get,
  getDict,
  getList,
  getName,
  getNumber,
  getStream,
  type PdfFile,
  type PDFObject,
  PDFRef,
  put,
} from "../../pdf/mod.ts";
import { srgbProfile } from "../../write/srgb_profile.ts";
import { Xmp } from "./xmp.ts";

export type Standard = "PDF/A" | "PDF/UA";

const PREFIXES = { "PDF/A": "pdfaid", "PDF/UA": "pdfuaid" } as const;
/** A bit for every CID there can be. */
const CID_SET_BYTES = 8192;

function isTransparent(object: PDFObject | undefined): boolean {
  return (getNumber(object, "ca") ?? 1) < 1 || (getName(object, "BM") ?? "Normal") !== "Normal" ||
    ["SMask", "Group"].some((key) => dictOf(get(object, key)));
}

/** The standards that a file says it follows. What an edit would break is either made to fit, or no longer claimed. */
export class Claims {
  private readonly parts = new Map<Standard, number>();
  private readonly firstNew: number;

  constructor(private readonly file: PdfFile, private readonly warn: (message: string) => void) {
    const xmp = Xmp.of(file);
    for (const [standard, prefix] of Object.entries(PREFIXES)) {
      const part = Number(xmp?.get(`${prefix}:part`));
      if (part) this.parts.set(standard as Standard, part);
    }
    this.firstNew = file.size;
  }

  /** Such as 2 for PDF/A-2; undefined where the standard is not claimed. */
  part(standard: Standard): number | undefined {
    return this.parts.get(standard);
  }

  get any(): boolean {
    return this.parts.size > 0;
  }

  drop(standard: Standard, reason: string): void {
    if (!this.parts.has(standard)) return;
    this.warn(`the PDF no longer claims to be ${standard}-${this.part(standard)}: ${reason}`);
    Xmp.of(this.file)?.removeAll(PREFIXES[standard]);
    this.parts.delete(standard);
  }

  /** Comes last, and looks at every object that was added. */
  settle(): void {
    if (this.part("PDF/UA") && !Xmp.of(this.file)?.get("dc:title")) this.drop("PDF/UA", "it has no title any more");
    if (!this.part("PDF/A")) return;
    const { file } = this, isFirstPart = this.part("PDF/A") === 1;
    const intent = getList(file.catalog, "OutputIntents").map((each) => getStream(each, "DestOutputProfile")).find(
      Boolean,
    );
    const channels = getNumber(intent, "N");
    const srgb = lazy(() => file.add(["ICCBased", file.add(file.makeStream({ N: 3 }, srgbProfile()))]));
    for (let number = this.firstNew, end = file.size; number < end; number++) {
      const object = dictOf(file.resolve(PDFRef.of(number)));
      if (!object) continue;
      if (isTransparent(object) && (isFirstPart || !intent)) {
        return this.drop(
          "PDF/A",
          `an addition is transparent, which ${isFirstPart ? "that part forbids" : "needs an output intent"}`,
        );
      }
      if (getName(object, "ColorSpace") === "DeviceCMYK" && channels !== 4) {
        return this.drop("PDF/A", "an added picture is CMYK with no colour profile");
      }
      // ISO 19005-2, 6.2.4.3: RGB needs an output intent of its kind, or a default space.
      const resources = channels === 3 ? undefined : getDict(object, "Resources");
      if (resources && !get(resources, "ColorSpace")) put(resources, "ColorSpace", { DefaultRGB: srgb() });
      if (isFirstPart && channels !== 3 && getName(object, "Type") === "Annot") put(object, "C", undefined);
      // ISO 19005-1, 6.3.5.
      const descriptor = isFirstPart && get(object, "CIDSystemInfo") ? getDict(object, "FontDescriptor") : undefined;
      if (descriptor && !get(descriptor, "CIDSet")) {
        put(descriptor, "CIDSet", file.add(file.makeStream({}, new Uint8Array(CID_SET_BYTES).fill(0xff))));
      }
    }
  }
}
