import { latin1Bytes } from "../../base/bytes.ts";
import { getName, getStream, type PDFDict, type PdfFile, type PDFRawStream } from "../../pdf/mod.ts";
import { bytesOf, type Operand, type Operation } from "../content/operation.ts";
import { readContent } from "../content/resources.ts";
import { writeContent } from "../content/write_content.ts";
import { overwrite } from "../objects/reachable.ts";

export interface FontUse {
  dict: PDFDict;
  /** The codes that it still shows, and those that it showed only in removed text. */
  kept: string[];
  gone: string[];
}

const REPLACEMENT_CHARACTER = { bytes: "\xff\xfd" };

function numberOf(code = ""): number {
  return [...code].reduce((value, byte) => value * 256 + byte.charCodeAt(0), 0);
}

function withoutCodes(step: Operation, gone: Set<number>): Operation {
  const { operator, operands } = step;
  const stride = operator === "endbfchar" ? 2 : operator === "endbfrange" ? 3 : 0;
  if (!stride) return step;
  const changed = operands.map((text, at): Operand => {
    if (at % stride !== stride - 1) return text;
    const [first, last] = [operands[at - stride + 1], operands[at - 1]].map((code) => numberOf(bytesOf(code)));
    if (Array.isArray(text)) return text.map((each, offset) => gone.has(first + offset) ? REPLACEMENT_CHARACTER : each);
    return first === last && gone.has(first) ? REPLACEMENT_CHARACTER : text;
  });
  return { operator, operands: changed };
}

/** A subset font lists its characters in the order of their first use, which can spell a name. */
export function forgetCodes(file: PdfFile, uses: readonly FontUse[]): void {
  const byMap = Map.groupBy(uses, ({ dict }) => getStream(dict, "ToUnicode"));
  byMap.delete(undefined);
  for (const [map, fonts] of byMap as Map<PDFRawStream, FontUse[]>) {
    // A whole font may be a form's, and is needed for what is typed later.
    if (
      !fonts.every(({ dict }) =>
        /^[A-Z]{6}\+/.test(getName(dict, "BaseFont") ?? "") || getName(dict, "Subtype") === "Type3"
      )
    ) continue;
    const [gone, kept] = (["gone", "kept"] as const).map((kind) =>
      new Set(fonts.flatMap((font) => font[kind].map(numberOf)))
    );
    const forgotten = gone.difference(kept);
    if (forgotten.size === 0) continue;
    const operations = readContent([map]).operations.map((step) => withoutCodes(step, forgotten));
    overwrite(map, file.makeStream(map.dict, latin1Bytes(`${writeContent(operations)}\n`)));
  }
}
