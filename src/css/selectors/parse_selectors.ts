// Selectors 4, compiled to tests.
import { LIMITS } from "../../base/limits.ts";
import { attribute, HTML } from "../../model/element.ts";
import { isDelim, isIdentifier, isKeyword, someToken, splitAtCommas, type Token } from "../syntax/tokens.ts";
import { attributeSelector, hasWord } from "./attributes.ts";
import { type Combinator, complexTest, relativeTest, remembered, type Step } from "./combinators.ts";
import { directionTest, languageTest, nthTest, PSEUDO_CLASSES } from "./pseudo_classes.ts";
import { type Rank, ranking, rankOf, rankOfType, type Test } from "./siblings.ts";

export interface Selector {
  test: Test;
  specificity: number;
  /** Something that its subject must have, in lower case: `#id`, `.class`, `[attribute`, a tag's name, or else `*`. */
  key: string;
  /** Something more that its subject or an ancestor must have, in lower case: `#id`, `.class` or `[attribute=value`. */
  clue?: string;
  pseudoElement?: string;
  /** It has a pseudo-class or pseudo-element that we do not know. `test` passes over that part. */
  isUnknown?: boolean;
}

export interface SelectorScope {
  /** By prefix; the default one is under the empty text. */
  namespaces: Map<string, string>;
  /** Classes and ids match in either case. */
  quirks: boolean;
  /** What `&` stands for. */
  parent?: Selector[];
  /** How many selectors this one lies in. */
  depth: number;
}

const [ID, CLASS, TYPE] = [2 ** 20, 2 ** 10, 1];
const WITH_ONE_COLON = ["before", "after", "first-line", "first-letter"];
/** The first line has those that are drawn; the others never show on paper. */
const PSEUDO_ELEMENTS = new Set([
  ...[...WITH_ONE_COLON, "marker", "placeholder", "footnote-call", "footnote-marker"],
  ...["selection", "backdrop", "file-selector-button", "target-text", "spelling-error", "grammar-error", "highlight"],
  ...[
    "cue",
    "part",
    "slotted",
    "view-transition",
    "view-transition-group",
    "view-transition-old",
    "view-transition-new",
  ],
]);
const ANYTHING: Selector = { test: () => true, specificity: 0, key: "*" };
const AMPERSAND: Token = { kind: "delim", text: "&", lower: "&", number: 0, raw: "&", spaced: false, children: [] };

/** A rule's selectors; undefined where one is malformed. */
export function parseSelectors(tokens: Token[], scope: SelectorScope): Selector[] | undefined {
  return allOf(splitAtCommas(tokens).map((each) => complex(scope.parent ? anchored(each) : each, scope)));
}

/** CSS Nesting 1, 2.1: a nested selector without `&` starts from it. */
function anchored(tokens: Token[]): Token[] {
  const [first, ...rest] = tokens;
  if (!first || (!combinatorOf(first) && someToken(tokens, (token) => isDelim(token, "&")))) return tokens;
  return [AMPERSAND, { ...first, spaced: true }, ...rest];
}

function allOf<T>(items: (T | undefined)[]): T[] | undefined {
  return items.includes(undefined) ? undefined : items as T[];
}

function combinatorOf({ kind, text }: Token): Combinator | undefined {
  return kind === "delim" && (text === ">" || text === "+" || text === "~") ? text : undefined;
}

function complex(tokens: Token[], scope: SelectorScope, isRelative = false): Selector | undefined {
  const runs: { combinator: Combinator; tokens: Token[] }[] = [];
  for (const token of tokens) {
    const combinator = combinatorOf(token);
    const last = runs.at(-1);
    if (combinator) runs.push({ combinator, tokens: [] });
    else if (!last || (token.spaced && last.tokens.length)) runs.push({ combinator: " ", tokens: [token] });
    else last.tokens.push(token);
  }
  if (!runs.length || runs.length > LIMITS.nesting || (runs[0].combinator !== " " && !isRelative)) return undefined;
  const compounds = allOf(runs.map((run) => compound(run.tokens, scope)));
  if (!compounds || compounds.slice(0, -1).some((each) => each.pseudoElement)) return undefined;
  const steps = compounds.map(({ test }, at): Step => ({ combinator: runs[at].combinator, test }));
  const { key, clue: own } = compounds.at(-1)!;
  const ancestors = compounds.filter((_, at) => [" ", ">"].includes(runs[at + 1]?.combinator));
  const clue = own ?? ancestors.map((each) => each.clue ?? each.key).findLast((each) => /^[#.]|=/.test(each));
  return { ...combined(compounds), key, clue, test: (isRelative ? relativeTest : complexTest)(steps) };
}

function combined(parts: Selector[]): Omit<Selector, "test" | "key"> {
  return {
    specificity: parts.reduce((sum, part) => sum + part.specificity, 0),
    pseudoElement: parts.map((part) => part.pseudoElement).filter(Boolean).join("::") || undefined,
    isUnknown: parts.some((part) => part.isUnknown),
  };
}

function compound(tokens: Token[], scope: SelectorScope): Selector | undefined {
  const rest = [...tokens];
  const type = tokens.length ? typeSelector(rest, scope) : undefined;
  if (!type) return undefined;
  const parts = type === ANYTHING ? [] : [type];
  while (rest.length) {
    if (parts.some((part) => part.pseudoElement) && !isDelim(rest[0], ":")) return undefined;
    const part = subclass(rest, scope);
    if (!part) return undefined;
    parts.push(part);
  }
  const keys = parts.map((part) => part.key).filter((key) => key !== "*");
  const tests = parts.map((part) => part.test);
  return {
    ...combined(parts),
    key: keys.find((key) => key[0] === "#" || key[0] === ".") ?? keys[0] ?? "*",
    clue: parts.find((part) => part.clue)?.clue,
    test: tests.length === 1 ? tests[0] : (element) => tests.every((test) => test(element)),
  };
}

/** Takes its tokens from the front of `rest`, as `subclass` does. */
function typeSelector(rest: Token[], { namespaces }: SelectorScope): Selector | undefined {
  const isName = (token?: Token): boolean => token?.kind === "ident" || isDelim(token, "*");
  let namespace = namespaces.get("");
  const prefixLength = isDelim(rest[0], "|") ? 1 : isName(rest[0]) && isDelim(rest[1], "|") ? 2 : 0;
  if (prefixLength) {
    const [{ text: prefix }] = rest.splice(0, prefixLength);
    namespace = prefix === "|" ? "" : namespaces.get(prefix);
    if (!isName(rest[0]) || (namespace === undefined && prefix !== "*")) return undefined;
  }
  const name = isName(rest[0]) ? rest.shift() : undefined;
  const isWithin: Test = (element) => namespace === undefined || element.namespaceURI === namespace;
  if (name?.kind !== "ident") return namespace === undefined ? ANYTHING : { ...ANYTHING, test: isWithin };
  const { lower, text } = name;
  const test: Test = (element) =>
    element.tagName === (element.namespaceURI === HTML ? lower : text) && isWithin(element);
  return { test, specificity: TYPE, key: text.toLowerCase() };
}

function subclass(rest: Token[], scope: SelectorScope): Selector | undefined {
  const token = rest.shift()!;
  if (token.kind === "hash") return isIdentifier(token.raw.slice(1)) ? named("id", token, scope) : undefined;
  if (token.kind === "block") {
    const found = token.text === "[" ? attributeSelector(token.children) : undefined;
    const clue = found?.value && `[${found.name}=${found.value.toLowerCase()}`;
    return found && { test: found.test, specificity: CLASS, key: `[${found.name}`, clue };
  }
  if (isDelim(token, "&")) {
    return scope.parent ? anyOf(scope.parent, scope) : { ...ANYTHING, test: PSEUDO_CLASSES.get("root")! };
  }
  if (isDelim(token, ".")) return rest[0]?.kind === "ident" ? named("class", rest.shift()!, scope) : undefined;
  if (!isDelim(token, ":")) return undefined;
  const hasTwoColons = isDelim(rest[0], ":") && rest.shift();
  const name = rest.shift();
  if (name?.kind !== "ident" && name?.kind !== "function") return undefined;
  if (!hasTwoColons && !WITH_ONE_COLON.includes(name.lower)) return pseudoClass(name, scope);
  const isKnown = PSEUDO_ELEMENTS.has(name.lower) || name.lower.startsWith("-webkit-");
  return isKnown ? { ...ANYTHING, specificity: TYPE, pseudoElement: name.lower } : { ...ANYTHING, isUnknown: true };
}

function named(name: "id" | "class", { text }: Token, { quirks }: SelectorScope): Selector {
  const lower = text.toLowerCase();
  const wanted = quirks ? lower : text;
  const test: Test = (element) => {
    const written = attribute(element, name);
    if (written === undefined) return false;
    const value = quirks ? written.toLowerCase() : written;
    return name === "id" ? value === wanted : hasWord(value, wanted);
  };
  return name === "id" ? { test, specificity: ID, key: `#${lower}` } : { test, specificity: CLASS, key: `.${lower}` };
}

function pseudoClass({ kind, lower: name, children }: Token, outer: SelectorScope): Selector | undefined {
  const simple = (test: Test | undefined): Selector | undefined => test && { test, specificity: CLASS, key: "*" };
  if (kind === "ident") return simple(PSEUDO_CLASSES.get(name)) ?? { ...ANYTHING, isUnknown: true };
  const scope = { ...outer, depth: outer.depth + 1 };
  switch (name) {
    case "is":
    case "where": {
      const usable = argumentsOf(children, scope).filter((each): each is Selector => !!each && !each.isUnknown);
      return { ...anyOf(usable, scope), ...name === "where" && { specificity: 0 } };
    }
    case "not":
    case "has": {
      const selectors = allOf(argumentsOf(children, scope, name === "has"));
      if (!selectors) return undefined;
      const any = anyOf(selectors, scope);
      return {
        ...any,
        key: "*",
        test: any.isUnknown ? ANYTHING.test : name === "has" ? any.test : (each) => !any.test(each),
      };
    }
    case "nth-child":
    case "nth-last-child":
    case "nth-of-type":
    case "nth-last-of-type":
      return nth(name, children, scope);
    case "lang":
      return simple(languageTest(children));
    case "dir":
      return simple(directionTest(children));
    case "host":
    case "host-context":
    case "state":
      return simple(() => false);
    default:
      return { ...ANYTHING, isUnknown: true };
  }
}

function argumentsOf(tokens: Token[], scope: SelectorScope, areRelative = false): (Selector | undefined)[] {
  return splitAtCommas(tokens).map((each) => complex(each, scope, areRelative))
    .map((selector) => selector?.pseudoElement ? undefined : selector);
}

function anyOf(selectors: Selector[], { depth }: SelectorScope): Selector {
  const tests = selectors.filter((each) => !each.pseudoElement).map((each) => each.test);
  const test: Test = tests.length === 1 ? tests[0] : (element) => tests.some((each) => each(element));
  return {
    // Each level could multiply the work of the one within.
    test: depth > 2 ? remembered(test) : test,
    specificity: selectors.reduce((most, each) => Math.max(most, each.specificity), 0),
    key: selectors.length === 1 ? selectors[0].key : "*",
    isUnknown: selectors.some((each) => each.isUnknown),
  };
}

function nth(name: string, tokens: Token[], scope: SelectorScope): Selector | undefined {
  const of = name.endsWith("child") ? tokens.findIndex((token) => isKeyword(token, "of")) : -1;
  const accepts = nthTest(of < 0 ? tokens : tokens.slice(0, of));
  const selectors = of < 0 ? [ANYTHING] : allOf(argumentsOf(tokens.slice(of + 1), scope));
  if (!accepts || !selectors) return undefined;
  const filter = anyOf(selectors, scope);
  const rank = of >= 0 ? ranking(filter.test) : name.endsWith("child") ? rankOf : rankOfType;
  const position = name.includes("last")
    ? ({ index, among }: Rank) => among.length - index
    : ({ index }: Rank) => index + 1;
  const test: Test = (element) => filter.test(element) && accepts(position(rank(element)));
  return { ...filter, specificity: CLASS + filter.specificity, test };
}
