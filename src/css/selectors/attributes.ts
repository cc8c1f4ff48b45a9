import { attribute, HTML } from "../../model/element.ts";
import { isDelim, isKeyword, type Token } from "../syntax/tokens.ts";
import type { Test } from "./siblings.ts";

/** HTML, 4.16.2: their values match in either case. */
const CASELESS = new Set(
  ("accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir " +
    "direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref " +
    "noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype vlink")
    .split(" "),
);

const OPERATORS: Record<string, (value: string, wanted: string) => boolean> = {
  "=": (value, wanted) => value === wanted,
  "~=": (value, wanted) => !/\s/.test(wanted) && hasWord(value, wanted),
  "|=": (value, wanted) => value === wanted || value.startsWith(`${wanted}-`),
  "^=": (value, wanted) => wanted !== "" && value.startsWith(wanted),
  "$=": (value, wanted) => wanted !== "" && value.endsWith(wanted),
  "*=": (value, wanted) => wanted !== "" && value.includes(wanted),
};

export function hasWord(list: string, word: string): boolean {
  if (!word) return false;
  for (let at = list.indexOf(word); at >= 0; at = list.indexOf(word, at + 1)) {
    const end = at + word.length;
    if ((!at || list[at - 1] <= " ") && (end === list.length || list[end] <= " ")) return true;
  }
  return false;
}

/** What stands between the brackets. An attribute's namespace is passed over. `value` is one that it must equal. */
export function attributeSelector(tokens: Token[]): { name: string; value?: string; test: Test } | undefined {
  const bar = tokens.findIndex((token, at) => at < 2 && isDelim(token, "|") && tokens[at + 1]?.kind === "ident");
  const [name, ...rest] = tokens.slice(bar + 1);
  if (name?.kind !== "ident") return undefined;
  const accepts = rest.length ? comparison(rest, CASELESS.has(name.lower)) : () => true;
  return accepts && {
    name: name.lower,
    value: isDelim(rest[0], "=") ? rest[1].text : undefined,
    test(element): boolean {
      const value = attribute(element, element.namespaceURI === HTML ? name.lower : name.text);
      return value !== undefined && accepts(value);
    },
  };
}

function comparison(tokens: Token[], isCaseless: boolean): ((value: string) => boolean) | undefined {
  const length = isDelim(tokens[0], "=") ? 1 : 2;
  const operator = tokens.slice(0, length).map((token) => token.raw).join("");
  const [wanted, flag, surplus] = tokens.slice(length);
  if (!Object.hasOwn(OPERATORS, operator) || (length === 2 && tokens[1].spaced) || surplus) return undefined;
  if (wanted?.kind !== "ident" && wanted?.kind !== "string") return undefined;
  if (flag && !isKeyword(flag, "i") && !isKeyword(flag, "s")) return undefined;
  const compare = OPERATORS[operator];
  if (flag ? flag.lower === "s" : !isCaseless) return (value) => compare(value, wanted.text);
  return (value) => compare(value.toLowerCase(), wanted.text.toLowerCase());
}
