import type { Split } from "../../edit/assemble/split_pdf.ts";

const [PAGE, BOOKMARK] = ["{page}", "{bookmark}"];
/** In bytes a name may have 255, and a character takes up to four. */
const LONGEST_TITLE = 50;

/** How an output path asks for its PDF to be split, if it does. */
export function splitBy(pattern = ""): "page" | "bookmark" | undefined {
  return pattern.includes(BOOKMARK) ? "bookmark" : pattern.includes(PAGE) ? "page" : undefined;
}

/** A title comes from the file, so it must not name a folder, a hidden file or one of Windows' devices. */
function asFileName(title: string): string {
  const plain = title.normalize("NFC").replace(/[\p{C}\s]+/gu, " ").replace(/[/\\:*?"<>|]/g, "_");
  const name = [...plain].slice(0, LONGEST_TITLE).join("").replace(/^[-. ]+|[. ]+$/g, "");
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name) ? `_${name}` : name || "untitled";
}

/** A path for each piece, no two alike even where letter case does not count. */
export function pieceNames(pattern: string, { source, pieces }: Split): string[] {
  const digits = String(source.pages.length).length, taken = new Set<string>(), repeats = new Map<string, number>();
  return pieces.map(({ choices, title }) => {
    const numbered = pattern.replaceAll(PAGE, String(choices[0].index + 1).padStart(digits, "0"));
    const name = title === undefined ? "front" : asFileName(title);
    let path = numbered.split(BOOKMARK).join(name);
    while (taken.has(path.toLowerCase())) {
      repeats.set(name, (repeats.get(name) ?? 1) + 1);
      path = numbered.split(BOOKMARK).join(`${name} ${repeats.get(name)}`);
    }
    taken.add(path.toLowerCase());
    return path;
  });
}
