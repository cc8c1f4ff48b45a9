// `@page` and its selectors (CSS Paged Media 3, 4).
import type { PageKind } from "../../model/box_tree.ts";
import type { Block } from "../precedence.ts";
import { nthTest } from "../selectors/pseudo_classes.ts";
import { isCall, isDelim, splitAtCommas, type Token } from "../syntax/tokens.ts";

export interface PageSelector {
  test(kind: PageKind): boolean;
  specificity: number;
}

export interface PageRule extends Block, PageSelector {
  /** A margin box's name or `footnote`; empty for the page itself. */
  area: string;
}

const [NAME, PLACE, SIDE] = [2 ** 20, 2 ** 10, 1];

const PSEUDO_CLASSES = new Map<string, PageSelector>([
  ["first", { test: ({ number }) => number === 1, specificity: PLACE }],
  ["blank", { test: ({ blank }) => blank, specificity: PLACE }],
  ["left", { test: ({ side }) => side === "left", specificity: SIDE }],
  ["right", { test: ({ side }) => side === "right", specificity: SIDE }],
]);

export function pageSelectorsOf(tokens: Token[]): PageSelector[] | undefined {
  const selectors = splitAtCommas(tokens).map(pageSelector);
  return selectors.includes(undefined) ? undefined : selectors as PageSelector[];
}

function pageSelector(tokens: Token[]): PageSelector | undefined {
  const parts: PageSelector[] = [];
  if (tokens[0]?.kind === "ident") parts.push({ test: ({ name }) => name === tokens[0].text, specificity: NAME });
  for (let at = parts.length; at < tokens.length; at += 2) {
    const part = isDelim(tokens[at], ":") && tokens[at + 1] && pseudoClass(tokens[at + 1]);
    if (!part) return undefined;
    parts.push(part);
  }
  return {
    test: (kind) => parts.every(({ test }) => test(kind)),
    specificity: parts.reduce((sum, part) => sum + part.specificity, 0),
  };
}

function pseudoClass(token: Token): PageSelector | undefined {
  if (token.kind === "ident") return PSEUDO_CLASSES.get(token.lower);
  const accepts = isCall(token, "nth") ? nthTest(token.children) : undefined;
  return accepts && { test: ({ number }) => accepts(number), specificity: PLACE };
}
