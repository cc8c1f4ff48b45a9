// Component values (CSS Syntax 3, 4 and 5.4.7). White space is a flag on the token after it.
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";

export interface Token {
  kind: "ident" | "function" | "at" | "hash" | "string" | "url" | "number" | "delim" | "block" | "bad";
  /** Without escapes: the name, the text, a number's unit (or `%`, or nothing), or a block's opening bracket. */
  text: string;
  lower: string;
  number: number;
  /** As written; of a function or a block, up to its opening bracket. */
  raw: string;
  spaced: boolean;
  children: Token[];
}

const ESCAPE = String.raw`\\(?:[\da-fA-F]{1,6}[ \t\n]?|[^\n]|$)`;
const NAME = String.raw`(?:[\w\u0080-\uffff-]|${ESCAPE})`;
const IDENT = String.raw`(?:--|-?(?:[a-zA-Z_\u0080-\uffff]|${ESCAPE}))${NAME}*`;
const quoted = (mark: string): string => String.raw`[^${mark}\\\n]*(?:\\(?:[\da-fA-F]{1,6}\n|[^]|$)[^${mark}\\\n]*)*`;

export const COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
/** A line feed ends a string too, and spoils it. */
export const STRING = `"${quoted('"')}"?|'${quoted("'")}'?`;
/** What follows `url(` where there are no quotes. */
export const BARE_URL = String.raw`(?![ \t\n]*["'])[^)\\]*(?:\\[^][^)\\]*)*\)?`;

// Both cases are spelt out, since folding the case of all Unicode makes a pattern slow to compile.
const TOKEN = new RegExp(
  String.raw`([ \t\n]+)|(${COMMENT})|([+-]?(?:\d*\.\d+|\d+)(?:[eE][+-]?\d+)?)(%|${IDENT})?|(${IDENT})(\()?|` +
    `(${STRING})|#(${NAME}+)|@(${IDENT})|[^]`,
  "y",
);
const URL_REST = new RegExp(BARE_URL, "y");
const CLOSED_STRING = new RegExp(`^(?:"${quoted('"')}"|'${quoted("'")}')$`);
const WHOLE_IDENT = new RegExp(`^${IDENT}$`);
const NONE: Token[] = [];

export const CLOSERS: Record<string, string | undefined> = { "(": ")", "[": "]", "{": "}" };

export function tokenise(css: string): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  let spaced = false;
  const add = (kind: Token["kind"], text: string, raw: string, number = 0): void => {
    const opens = kind === "function" || kind === "block";
    const lower = kind === "string" || kind === "url" ? "" : lowerAscii(text);
    const token: Token = { kind, text, lower, number, raw, spaced, children: opens ? [] : NONE };
    (open.at(-1)?.children ?? top).push(token);
    if (opens) requireShallow(open.push(token));
    spaced = false;
  };
  for (let at = 0; at < css.length;) {
    TOKEN.lastIndex = at;
    const [raw, space, comment, number, unit, name, bracket, string, hash, atName] = TOKEN.exec(css)!;
    at += raw.length;
    if (space) spaced = true;
    else if (comment) continue;
    else if (number) add("number", unescaped(unit ?? ""), raw, Number(number));
    else if (name) {
      const text = unescaped(name);
      URL_REST.lastIndex = at;
      const rest = bracket && text.toLowerCase() === "url" ? URL_REST.exec(css)?.[0] : undefined;
      if (rest === undefined) add(bracket ? "function" : "ident", text, raw);
      else {
        at += rest.length;
        const url = rest.replace(/\)$/, "").trim();
        const isBad = /["'( \t\n]/.test(url.replace(new RegExp(ESCAPE, "g"), ""));
        add(isBad ? "bad" : "url", unescaped(url), raw + rest);
      }
    } else if (string) {
      const isClosed = CLOSED_STRING.test(string);
      const text = string.slice(1, isClosed ? -1 : undefined).replace(/(?<!\\)\\$/, "");
      add(isClosed || at === css.length ? "string" : "bad", unescaped(text), raw);
    } else if (hash) add("hash", unescaped(hash), raw);
    else if (atName) add("at", unescaped(atName), raw);
    else if (CLOSERS[raw]) add("block", raw, raw);
    else if (open.length && raw === closerOf(open.at(-1)!)) {
      open.pop();
      spaced = false;
    } else add(")]}".includes(raw) ? "bad" : "delim", raw, raw);
  }
  return top;
}

export function requireShallow(depth: number): void {
  if (depth > LIMITS.nesting) throw new Failure(`the CSS is nested past the limit of ${LIMITS.nesting} levels`);
}

function closerOf({ kind, text }: Token): string {
  return kind === "function" ? ")" : kind === "block" ? CLOSERS[text]! : "";
}

function lowerAscii(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? text.replace(/[A-Z]/g, (char) => char.toLowerCase()) : text.toLowerCase();
}

function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(?:([\da-f]{1,6})[ \t\n]?|([^])|$)/gi, (_, hex?: string, char?: string) => {
    if (char) return char === "\n" ? "" : char;
    const code = parseInt(hex ?? "0", 16);
    return code && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : "\ufffd";
  });
}

/** Without comments. */
export function serialise(tokens: Token[]): string {
  return tokens.map((token, at) => {
    // A variable can put two words side by side, which must not run together.
    const isApart = at > 0 && (token.spaced || (isWord(token) && isWord(tokens[at - 1])));
    return (isApart ? " " : "") + token.raw + serialise(token.children) + closerOf(token);
  }).join("");
}

function isWord({ kind }: Token): boolean {
  return kind === "ident" || kind === "number" || kind === "hash";
}

export function quoteString(text: string): string {
  return `"${text.replace(/["\\\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;
}

export function isIdentifier(raw: string): boolean {
  return WHOLE_IDENT.test(raw);
}

export function isDelim(token: Token | undefined, char: string): boolean {
  return token?.kind === "delim" && token.text === char;
}

export function isKeyword(token: Token | undefined, name: string): boolean {
  return token?.kind === "ident" && token.lower === name;
}

export function isCall(token: Token | undefined, name: string): boolean {
  return token?.kind === "function" && token.lower === name;
}

export function splitAtCommas(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isDelim(token, ",")) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

/** At any depth. */
export function someToken(tokens: Token[], test: (token: Token) => boolean): boolean {
  return tokens.some((token) => test(token) || someToken(token.children, test));
}
