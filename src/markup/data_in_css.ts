import { splitAtData } from "../model/shield.ts";

/** Numbers, words, colours and quoted names: nothing that could end a declaration or name a file. */
const PLAIN_VALUE =
  /^(?:[\p{L}\p{N}_#%.,+\- ]|\/(?!$)|"[\p{L}\p{N} _-]*"|'[\p{L}\p{N} _-]*'|(?<=(?:^|[ ,])(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)))\([\w.,%/ +-]*\))*$/iu;
const LANDMARKS = /\\[^]|\/\*|\*\/|\burl\((?!\s*["'])|["'){};:\n]/gi;

/** Puts a template's data into a sheet or a `style` attribute, where it can be a value or a name but never syntax. */
export function dataInCss(css: string, isAttribute: boolean): string {
  /** What ends the string, comment or URL that is open. */
  let closer = "";
  let depth = isAttribute ? 1 : 0;
  let inValue = false;
  return splitAtData(css).map((part, index) => {
    if (index % 2) {
      if (closer === "*/") return "";
      return !closer && inValue && PLAIN_VALUE.test(part) ? part : escaped(part);
    }
    for (const [mark] of part.matchAll(LANDMARKS)) {
      if (closer) {
        if (mark === closer || (mark === "\n" && `"'`.includes(closer))) closer = "";
      } else if (mark === "/*") closer = "*/";
      else if (mark === '"' || mark === "'") closer = mark;
      else if (mark.length === 4) closer = ")";
      else if (mark === ":") inValue = depth > 0;
      else if ("{};".includes(mark)) {
        inValue = false;
        if (mark !== ";") depth = Math.max(0, depth + (mark === "{" ? 1 : -1));
      }
    }
    // A backslash of the template's would undo the first escape of the data.
    return part.replace(/(?<!\\)((?:\\\\)*)\\$/, "$1");
  }).join("");
}

function escaped(text: string): string {
  return text.replace(/[^\w\u0080-\uffff-]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `);
}
