// A sheet's rules, with its conditions judged, its imports followed and its nesting undone.
import { quote } from "../../base/failure.ts";
import { lazy } from "../../base/lazy.ts";
import { recent } from "../../base/recent.ts";
import type { Element } from "../../model/element.ts";
import type { FontFace } from "../../model/font.ts";
import type { Size } from "../../model/frame.ts";
import type { CounterStyleRule } from "../cascade_types.ts";
import { declarationsOf } from "../declaration.ts";
import { MARGIN_BOXES } from "../margin_boxes.ts";
import { parseSelectors, type SelectorScope } from "../selectors/parse_selectors.ts";
import { fixedContext } from "../surroundings.ts";
import type { Source } from "../syntax/source.ts";
import { isWorthKeeping, type Statement, statementsOf, tokensOf } from "../syntax/statements.ts";
import { isCall, isKeyword, requireShallow, type Token } from "../syntax/tokens.ts";
import { counterStyleName } from "../values/content.ts";
import { url } from "../values/image.ts";
import { customIdent, oneOf, optional, readAll, sequence, string } from "../values/reader.ts";
import type { Registration } from "../variables.ts";
import { isSupported, matchesMedia } from "./conditions.ts";
import { counterStyleOf, fontFaceOf, registrationOf } from "./descriptors.ts";
import { type Keyframes, keyframesOf } from "./keyframes.ts";
import { type Layer, layersNamed } from "./layers.ts";
import { type PageRule, pageSelectorsOf } from "./page_rule.ts";
import { newRuleIndex, type RuleIndex, type StyleRule } from "./rule_index.ts";

/** What all the sheets of a document come to. */
export interface Rules {
  index: RuleIndex;
  pages: PageRule[];
  fontFaces: FontFace[];
  counterStyles: Map<string, CounterStyleRule>;
  keyframes: Map<string, Keyframes>;
  registered: Map<string, Registration>;
}

export interface Destination {
  rules: Rules;
  layer: Layer;
  /** What media queries measure. */
  area: Size;
}

type Head = Pick<StyleRule, "selectors" | "complain">;

interface Scope extends Destination {
  source: Source;
  namespaces: Map<string, string>;
  /** The style rule that this lies in. */
  parent?: { parse(): Head; depth: number };
  /** Set within an at-rule that we cannot apply: warns of that. */
  complain?(): void;
}

const recentSelectors = recent<Head["selectors"] | undefined>(1000);
const address = oneOf(string, url);
/** They change nothing on paper. */
const PASSED_OVER = /^(?:charset|starting-style|view-transition|viewport|position-try|-[a-z]+-.*)$/;
const VENDOR_SELECTOR = /:-[a-z]+-/i;

export function noRules(root: Element): Rules {
  return {
    index: newRuleIndex(root),
    pages: [],
    fontFaces: [],
    counterStyles: new Map(),
    keyframes: new Map(),
    registered: new Map(),
  };
}

export function readSheet(source: Source, destination: Destination, depth = 0): void {
  requireShallow(depth);
  const { rules, layer, area } = destination;
  const scope: Scope = { rules, layer, area, source, namespaces: new Map() };
  /** An invalid rule does not count as one before an import. */
  const isValid = (rule: Statement): boolean => {
    const head = rule.text[0] === "@" ? undefined : headOf(rule, scope);
    return !head || (head.selectors.length > 0 && !head.complain);
  };
  const earlier: Statement[] = [];
  let isLate = false;
  for (const statement of statementsOf(source, "rules")) {
    const { text, block, offset } = statement;
    if (!block && /^@import\b/i.test(text)) {
      isLate ||= earlier.splice(0).some(isValid);
      if (isLate) source.warn(offset, "@import is ignored after other rules");
      else importSheet(tokensOf(statement, source).slice(1), offset, scope, depth);
    } else if (readRule(statement, scope) && block) earlier.push(statement);
  }
}

function importSheet([first, ...rest]: Token[], offset: number, scope: Scope, depth: number): void {
  const target = first && readAll(address, [first], fixedContext());
  const named = isKeyword(rest[0], "layer") || isCall(rest[0], "layer") ? rest.shift() : undefined;
  const needs = isCall(rest[0], "supports") ? rest.shift() : undefined;
  if (target === undefined) return scope.source.warn(offset, "@import names no sheet");
  if ((needs && !isSupported([{ ...needs, kind: "block", text: "(" }])) || !matchesMedia(rest, scope.area)) return;
  const layer = named ? layersNamed(named.children, scope.layer)?.[0] : scope.layer;
  const sheet = layer && scope.source.sheet(offset, target);
  if (sheet) readSheet(sheet, { ...scope, layer }, depth + 1);
}

/** Whether it counts as a rule. */
function readRule(statement: Statement, scope: Scope): boolean {
  const { text, block, offset } = statement;
  if (text[0] === "@") return readAtRule(statement, scope);
  if (!block) {
    scope.source.warn(offset, `${quote(text.trim())} is not a rule`);
    return false;
  }
  const { rules, parent } = scope;
  if (parent || !block.every(isDeclaration)) {
    const parse = lazy(() => headOf(statement, scope));
    readBlock(block, { ...scope, parent: { parse, depth: parent ? parent.depth + 1 : 0 } });
  } else rules.index.add(text, () => styleRule(headOf(statement, scope), block, scope));
  return true;
}

function isDeclaration({ text, block }: Statement): boolean {
  return !block && text[0] !== "@";
}

function headOf(statement: Statement, { source, namespaces, parent }: Scope): Head {
  const { text, offset } = statement;
  const complain = (): void => {
    if (!VENDOR_SELECTOR.test(text)) source.warn(offset, `the selector ${quote(text.trim())} is not supported`);
  };
  const outer = parent?.parse();
  const within: SelectorScope = {
    namespaces,
    quirks: source.quirks,
    parent: outer?.selectors,
    depth: parent?.depth ?? 0,
  };
  const parse = (): Head["selectors"] | undefined => parseSelectors(tokensOf(statement, source), within);
  const standsAlone = !parent && namespaces.size === 0 && isWorthKeeping(statement, source);
  const selectors = standsAlone ? recentSelectors(`${source.quirks} ${text}`, parse) : parse();
  if (!selectors) complain();
  return {
    selectors: selectors ?? [],
    complain: outer?.complain ?? (selectors?.some((each) => each.isUnknown) ? complain : undefined),
  };
}

function styleRule({ selectors, complain }: Head, statements: Statement[], scope: Scope): StyleRule {
  const declarations = lazy(() => declarationsOf(statements, scope.source));
  return { selectors, declarations, layer: scope.layer, complain: scope.complain ?? complain };
}

/** CSS Nesting 1, 5: each run of declarations is a rule with the selectors of the one around it. */
function readBlock(statements: Statement[], scope: Scope): void {
  const { rules, parent } = scope;
  for (let at = 0; at < statements.length;) {
    const start = at;
    while (parent && at < statements.length && isDeclaration(statements[at])) at++;
    const run = statements.slice(start, at);
    if (run.length) rules.index.add(undefined, () => styleRule(parent!.parse(), run, scope));
    else readRule(statements[at++], scope);
  }
}

function readAtRule(statement: Statement, scope: Scope): boolean {
  const { text, block, offset } = statement;
  const [{ lower: name }, ...prelude] = tokensOf(statement, scope.source);
  const { rules, source } = scope;
  const refuse = (): false => {
    source.warn(offset, `${quote(text.trim())} is not supported`);
    return false;
  };
  const define = <T>(value: T | undefined, keep: (value: T) => unknown): boolean => {
    if (value === undefined) source.warn(offset, `${quote(text.trim())} lacks a descriptor that it needs`);
    else keep(value);
    return true;
  };
  if (PASSED_OVER.test(name)) return true;
  if (name === "layer") {
    const layers = layersNamed(prelude, scope.layer);
    if (!layers || (block && layers.length > 1)) return refuse();
    if (block) readBlock(block, { ...scope, layer: layers[0] });
    return true;
  }
  if (!block) {
    const [prefix, space] = readAll(sequence(optional(customIdent()), address), prelude, fixedContext()) ?? [];
    return name === "namespace" && space !== undefined ? !!scope.namespaces.set(prefix ?? "", space) : refuse();
  }
  switch (name) {
    case "media":
    case "supports":
      if (name === "media" ? matchesMedia(prelude, scope.area) : isSupported(prelude)) readBlock(block, scope);
      return true;
    case "container":
    case "scope":
      readBlock(block, { ...scope, complain: refuse });
      return true;
    case "keyframes":
      rules.keyframes.set(prelude[0]?.text, keyframesOf(block, source));
      return true;
    case "page":
      return readPageRule(prelude, block, scope) || refuse();
    case "font-face":
      return define(fontFaceOf(declarationsOf(block, source)), (face) => rules.fontFaces.push(face));
    case "counter-style": {
      const style = readAll(counterStyleName, prelude, fixedContext());
      if (!style || /^(?:none|decimal|disc|circle|square)$/.test(style)) return refuse();
      return define(counterStyleOf(declarationsOf(block, source)), (rule) => rules.counterStyles.set(style, rule));
    }
    case "property":
      return define(
        registrationOf(declarationsOf(block, source)),
        (rule) => rules.registered.set(prelude[0]?.text, rule),
      );
    default:
      return refuse();
  }
}

function readPageRule(prelude: Token[], block: Statement[], { rules, layer, source }: Scope): boolean {
  const selectors = pageSelectorsOf(prelude);
  if (!selectors) return false;
  const add = (area: string, statements: Statement[]): void => {
    const declarations = lazy(() => declarationsOf(statements, source));
    for (const selector of selectors) rules.pages.push({ ...selector, area, declarations, layer });
  };
  add("", block);
  for (const { text, block: inner, offset } of block) {
    if (!inner) continue;
    const area = text.match(/^@([\w-]+)/)?.[1].toLowerCase() ?? "";
    if (area === "footnote" || Object.hasOwn(MARGIN_BOXES, area)) add(area, inner);
    else source.warn(offset, `${quote(text.trim())} is not supported in @page`);
  }
  return true;
}
