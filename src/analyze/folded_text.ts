/** UTF-16 offsets; `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

/** Text with the differences that matching ignores taken out. */
export interface FoldedText {
  text: string;
  /** The range of the original that a range of `text` came from. */
  original(start: number, end: number): TextRange;
}

/** Letters that are one to a reader. Arabic, Persian and Urdu keyboards differ in the code for yeh, kaf and heh. */
const TWINS: Record<string, string> = {
  "ς": "σ",
  "\u06cc": "\u064a",
  "\u0649": "\u064a",
  "\u06a9": "\u0643",
  "\u06c1": "\u0647",
  "\u06be": "\u0647",
};

export function foldCharacter(char: string): string {
  if (/\p{Default_Ignorable_Code_Point}|\u0640/u.test(char)) return "";
  if (/[\p{Pd}−]/u.test(char) && !/[〜〰゠]/.test(char)) return "-";
  if (/[‘’ʼ]/.test(char)) return "'";
  if (/[“”„]/.test(char)) return '"';
  // Arabic-Indic and Persian digits.
  if (/[\u0660-\u0669\u06f0-\u06f9]/.test(char)) return String(char.charCodeAt(0) & 0xf);
  const plain = char.normalize("NFKD").toUpperCase().toLowerCase().replace("i\u0307", "i");
  return [...plain].map((letter) => TWINS[letter] ?? letter).join("");
}

/** Folds case, width, ligatures, and the kinds of dash, quote and line ending. */
export function foldText(source: string, fold = foldCharacter): FoldedText {
  // Only the characters that change length are noted: where each ends in the folded text, and in the original.
  const foldedEnds = [0], sourceEnds = [0], lengths = [[0, 0]];
  const known = new Map<string, string>();
  let growth = 0;
  const text = source.replace(/[A-Z]+|\r\n?|[^\0-\x7f]/gu, (found: string, at: number) => {
    if (!known.has(found)) {
      known.set(found, found[0] === "\r" ? "\n" : found < "\x7f" ? found.toLowerCase() : fold(found));
    }
    const folded = known.get(found)!;
    if (folded.length !== found.length) {
      growth += folded.length - found.length;
      sourceEnds.push(at + found.length);
      foldedEnds.push(at + found.length + growth);
      lengths.push([folded.length, found.length]);
    }
    return folded;
  });

  /** The original of the one folded unit at `at`. */
  function locate(at: number): TextRange {
    let low = 0, high = foldedEnds.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (foldedEnds[middle] - lengths[middle][0] <= at) low = middle;
      else high = middle - 1;
    }
    if (at < foldedEnds[low]) return { start: sourceEnds[low] - lengths[low][1], end: sourceEnds[low] };
    const start = sourceEnds[low] + at - foldedEnds[low];
    return { start, end: start + 1 };
  }

  return { text, original: (start, end) => ({ start: locate(start).start, end: locate(end - 1).end }) };
}
