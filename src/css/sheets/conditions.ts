// `@media` (Media Queries 4) for a colour printer, and `@supports` (CSS Conditional 4).
import type { Size } from "../../model/frame.ts";
import { declarationFrom, isCustom } from "../declaration.ts";
import { ratio } from "../properties/box.ts";
import { NOT_ON_PAPER, OF_SVG } from "../properties/passed_over.ts";
import { parseSelectors } from "../selectors/parse_selectors.ts";
import { fixedContext } from "../surroundings.ts";
import { plainSource } from "../syntax/source.ts";
import { isCall, isDelim, isKeyword, splitAtCommas, type Token } from "../syntax/tokens.ts";
import { length, number, scalar } from "../values/numbers.ts";
import { readAll, type Reader } from "../values/reader.ts";

/** Undefined is "unknown", which `not` leaves unknown. */
type Truth = boolean | undefined;

const KEYWORD_FEATURES = new Map([
  ["hover", "none"],
  ["any-hover", "none"],
  ["pointer", "none"],
  ["any-pointer", "none"],
  ["update", "none"],
  ["scripting", "none"],
  ["overflow-block", "paged"],
  ["overflow-inline", "none"],
  ["color-gamut", "srgb"],
  ["dynamic-range", "standard"],
  ["display-mode", "browser"],
  ["forced-colors", "none"],
  ["inverted-colors", "none"],
  ["prefers-color-scheme", "light"],
  ["prefers-contrast", "no-preference"],
  ["prefers-reduced-motion", "no-preference"],
  ["prefers-reduced-transparency", "no-preference"],
]);

const COMPARISONS: Record<string, (difference: number) => boolean> = {
  "<": (difference) => difference < 0,
  "<=": (difference) => difference <= 0,
  ">": (difference) => difference > 0,
  ">=": (difference) => difference >= 0,
  "=": (difference) => difference === 0,
};

/** `not`, `and` and `or`. `leaf` judges a function, or brackets that hold no condition. */
function condition(tokens: Token[], leaf: (token: Token) => Truth): Truth {
  const operand = (token: Token): Truth => {
    const [first] = token.children;
    const holdsCondition = token.kind === "block" && (isKeyword(first, "not") || first?.children.length > 0);
    return (holdsCondition ? condition(token.children, leaf) : undefined) ?? leaf(token);
  };
  const isOperand = ({ kind, text }: Token): boolean => kind === "function" || (kind === "block" && text === "(");
  if (isKeyword(tokens[0], "not")) {
    return tokens.length === 2 && isOperand(tokens[1]) ? not(operand(tokens[1])) : undefined;
  }
  const joint = isKeyword(tokens[1], "or") ? "or" : "and";
  const isSound = tokens.length % 2 && tokens.every((token, at) => at % 2 ? isKeyword(token, joint) : isOperand(token));
  if (!isSound) return undefined;
  const truths = tokens.filter(isOperand).map(operand);
  const decisive = joint === "or";
  return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

export function matchesMedia(tokens: Token[], area: Size): boolean {
  return !tokens.length || splitAtCommas(tokens).some((query) => mediaQuery(query, area));
}

function mediaQuery(tokens: Token[], area: Size): Truth {
  const leaf = ({ kind, children }: Token): Truth => kind === "block" ? feature(children, area) : undefined;
  const isNegated = isKeyword(tokens[0], "not");
  const [type, joint, ...rest] = tokens.slice(isNegated || isKeyword(tokens[0], "only") ? 1 : 0);
  if (type?.kind !== "ident") return condition(tokens, leaf);
  if (/^(?:only|not|and|or|layer)$/.test(type.lower) || (joint && !isKeyword(joint, "and"))) return undefined;
  const truth = (type.lower === "print" || type.lower === "all") && (!joint || condition(rest, leaf));
  return isNegated ? not(truth) : truth;
}

function measure(name: string, { width, height }: Size): [number, Reader<number>] | undefined {
  const plain = name.replace(/^device-/, "");
  if (plain === "width" || plain === "height") return [plain === "width" ? width : height, length];
  if (plain === "aspect-ratio") return [width / height, ratio];
  if (name === "resolution") return [1, scalar("resolution")];
  if (name === "color") return [8, number];
  return ["monochrome", "color-index", "grid"].includes(name) ? [0, number] : undefined;
}

function feature(tokens: Token[], area: Size): Truth {
  const [first, colon, ...value] = tokens;
  if (colon && !isDelim(colon, ":")) return range(tokens, area);
  if (first?.kind !== "ident") return undefined;
  const orientation = area.height >= area.width ? "portrait" : "landscape";
  const word = first.lower === "orientation" ? orientation : KEYWORD_FEATURES.get(first.lower);
  if (word) return colon ? value.length === 1 && isKeyword(value[0], word) : !/^no(?:ne|-preference)$/.test(word);
  const [, bound, name] = first.lower.match(/^(min-|max-)?([^]*)/)!;
  if (colon) return compare(name, bound === "min-" ? ">=" : bound ? "<=" : "=", value, area);
  const measured = measure(first.lower, area);
  return measured && measured[0] !== 0;
}

function compare(name: string, operator: string, value: Token[], area: Size): Truth {
  const [actual, reader] = measure(name, area) ?? [];
  const wanted = reader && readAll(reader, value, fixedContext({ viewport: () => area }));
  return wanted === undefined ? undefined : COMPARISONS[operator]?.(Math.round((actual! - wanted) * 1e4));
}

/** As in `40em <= width < 60em`. */
function range(tokens: Token[], area: Size): Truth {
  const operands: Token[][] = [[]];
  const operators: string[] = [];
  for (const token of tokens) {
    if (token.kind !== "delim" || !"<=>".includes(token.text)) operands.at(-1)!.push(token);
    else if (operators.length && !operands.at(-1)!.length) operators[operators.length - 1] += token.text;
    else {
      operators.push(token.text);
      operands.push([]);
    }
  }
  const at = operands.findIndex((operand) => operand.length === 1 && operand[0].kind === "ident");
  if (at < 0 || at > 1 || !operators.length || operands.length > at + 2) return undefined;
  const name = operands[at][0].lower;
  const turned = operators[0].replace(/[<>]/, (sign) => sign === "<" ? ">" : "<");
  return (at === 0 || compare(name, turned, operands[0], area)) &&
    (!operators[at] || compare(name, operators[at], operands[at + 1], area));
}

export function isSupported(tokens: Token[]): boolean {
  return condition(tokens, supportsFeature) ?? false;
}

function supportsFeature(token: Token): boolean {
  const { kind, children } = token;
  if (isCall(token, "selector")) {
    const selectors = parseSelectors(children, { namespaces: new Map(), quirks: false, depth: 0 });
    return selectors?.length === 1 && !selectors[0].isUnknown;
  }
  if (isCall(token, "font-format")) return /^(?:woff2?|truetype|opentype)$/.test(children[0]?.lower);
  const declaration = kind === "block" ? declarationFrom(children, plainSource(""), 0) : undefined;
  if (!declaration) return false;
  const { name, property } = declaration;
  return property || isCustom(name)
    ? declaration.meaning() !== undefined
    : NOT_ON_PAPER.test(name) || OF_SVG.test(name);
}
