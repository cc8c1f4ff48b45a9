import { splitAtData } from "../model/shield.ts";

/** Numbers, words, colours and quoted names: nothing that could end a declaration or name a file. */
const PLAIN_VALUE =
  /^(?:[\p{L}\p{N}_#%.,+\- ]|\/(?!$)|"[\p{L}\p{N} _-]*"|'[\p{L}\p{N} _-]*'|(?<=(?:^|[ ,])(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)))\([\w.,%/ +-]*\))*$/iu;
const LANDMARKS = /\\[^]|\/\*|\*\/|\burl\((?!\s*["'])|["'){};:\n]/gi;

/** Puts a template's data into a sheet or a `style` attribute, where it can be a value or a name but never syntax. */
export function dataInCss(css: string, isAttribute: boolean): string {
  const parts = splitAtData(css);
  // A backslash of the template's would undo the first escape of the data.
  const written = parts.map((part, index) => index % 2 ? escaped(part) : part.replace(/(?<!\\)((?:\\\\)*)\\$/, "$1"));
  /** What ends the string, comment or URL that is open. */
  let closer = "";
  let depth = isAttribute ? 1 : 0;
  /** The data after a colon, which is in a value unless a block follows and makes it a selector's. */
  let afterColon: number[] | undefined;
  const endStatement = (isDeclaration: boolean): void => {
    for (const index of isDeclaration && afterColon || []) written[index] = parts[index];
    afterColon = undefined;
  };
  for (const [index, part] of parts.entries()) {
    if (index % 2) {
      if (closer === "*/") written[index] = "";
      else if (!closer && PLAIN_VALUE.test(part)) afterColon?.push(index);
      continue;
    }
    for (const [mark] of part.matchAll(LANDMARKS)) {
      if (closer) {
        if (mark === closer || (mark === "\n" && `"'`.includes(closer))) closer = "";
      } else if (mark === "/*") closer = "*/";
      else if (mark === '"' || mark === "'") closer = mark;
      else if (mark.length === 4) closer = ")";
      else if (mark === ":" && depth > 0) afterColon ??= [];
      else if ("{};".includes(mark)) {
        endStatement(mark !== "{");
        if (mark !== ";") depth = Math.max(0, depth + (mark === "{" ? 1 : -1));
      }
    }
  }
  endStatement(true);
  return written.join("");
}

function escaped(text: string): string {
  return text.replace(/[^\w\u0080-\uffff-]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `);
}
