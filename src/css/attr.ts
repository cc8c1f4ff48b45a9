// `attr()` (CSS Values 5, 7.7), which is substituted before the value is read.
import { fixedContext } from "./surroundings.ts";
import { preprocessed } from "./syntax/source.ts";
import { isCall, isDelim, quoteString, serialise, someToken, type Token, tokenise } from "./syntax/tokens.ts";
import { color } from "./values/color.ts";
import { angle, integer, length, lengthPercentage, number, positivePercentage } from "./values/numbers.ts";
import { customIdent, readAll, type Reader, string } from "./values/reader.ts";
import { unitOf } from "./values/units.ts";

export type AttributeGetter = (name: string) => string | undefined;

/** There is no type for a URL or an image: an attribute never names a file this way. */
const TYPES = new Map<string, Reader<unknown>>([
  ["<angle>", angle],
  ["<color>", color],
  ["<custom-ident>", customIdent()],
  ["<integer>", integer],
  ["<length>", length],
  ["<length-percentage>", lengthPercentage],
  ["<number>", number],
  ["<percentage>", positivePercentage],
  ["<string>", string],
]);
/** The last two are level 3's, which sheets for paged media use. */
const TEXT_TYPES = ["raw-string", "string", "url"];

export function usesAttributes(tokens: Token[]): boolean {
  return someToken(tokens, (token) => isCall(token, "attr"));
}

/** Undefined where an attribute is missing or not of its type, and there is no fallback. */
export function withAttributes(tokens: Token[], attribute: AttributeGetter): Token[] | undefined {
  const parts = tokens.map((token) => {
    if (isCall(token, "attr")) {
      return replacement(token.children, attribute)?.map((each, at) => at ? each : { ...each, spaced: token.spaced });
    }
    if (!token.children.length) return [token];
    const namesFile = /^(?:url|(?:-webkit-)?image-set)$/.test(token.lower);
    const children = namesFile ? token.children : withAttributes(token.children, attribute);
    return children && [{ ...token, children }];
  });
  return parts.includes(undefined) ? undefined : (parts as Token[][]).flat();
}

function replacement(parts: Token[], attribute: AttributeGetter): Token[] | undefined {
  const comma = parts.findIndex((part) => isDelim(part, ","));
  const [name, type, surplus] = comma < 0 ? parts : parts.slice(0, comma);
  if (name?.kind !== "ident" || surplus) return undefined;
  const text = attribute(name.text);
  const isText = !type || TEXT_TYPES.includes(type.lower);
  const value = text === undefined ? undefined : isText ? tokenise(quoteString(text)) : typed(text, type);
  return value ??
    (comma >= 0 ? withAttributes(parts.slice(comma + 1), attribute) : isText ? tokenise('""') : undefined);
}

function typed(text: string, type: Token): Token[] | undefined {
  const tokens = tokenise(preprocessed(text));
  const reads = (reader?: Reader<unknown>): boolean =>
    !!reader && readAll(reader, tokens, fixedContext()) !== undefined;
  if (isCall(type, "type")) {
    return serialise(type.children).split("|").some((each) => reads(TYPES.get(each.trim()))) ? tokens : undefined;
  }
  const unit = type.lower === "number" ? "" : type.lower;
  const isUnit = unit === "%" || unit === "fr" || unitOf(unit, fixedContext());
  return isUnit && tokens[0]?.kind === "number" && reads(number) ? tokenise(tokens[0].raw + unit) : undefined;
}
