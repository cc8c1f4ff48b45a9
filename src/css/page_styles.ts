// The styles of a page and its margin boxes (CSS Paged Media 3, 6 and 7).
import type { MarginBoxName, PageKind } from "../model/box_tree.ts";
import { type AutoLength, resolve, type Style } from "../model/computed_style.ts";
import { oriented } from "../model/page_size.ts";
import type { CascadeOptions, PageStyles } from "./cascade_types.ts";
import { looseBlock } from "./loose_block.ts";
import { MARGIN_BOXES } from "./margin_boxes.ts";
import { type Block, LAYERS } from "./precedence.ts";
import type { PageRule } from "./sheets/page_rule.ts";
import { plainSource } from "./syntax/source.ts";

type Page = CascadeOptions["page"];
type Compute = (blocks: Block[], parent: Style) => Style;

const defaults = (css: string): Block => looseBlock(plainSource(`display: block; ${css}`), LAYERS.defaults);

export function rulesFor(kind: PageKind, rules: PageRule[]): PageRule[] {
  return rules.filter(({ test }) => test(kind)).sort((a, b) =>
    a.layer.rank - b.layer.rank || a.specificity - b.specificity
  );
}

/** `rules` are those that match. */
export function pageStyleOf(rules: PageRule[], root: Style, page: Page, compute: Compute): Style {
  const { top, right, bottom, left } = page.margins;
  const usual = defaults(`margin: ${top}pt ${right}pt ${bottom}pt ${left}pt`);
  const style = compute([usual, ...rules.filter(({ area }) => !area)], root);
  const { size } = style;
  const { width, height } = size === "auto"
    ? page
    : typeof size === "string"
    ? oriented(page, size)
    : { width: size[0], height: size[1] };
  const across = style.borderLeftWidth + style.borderRightWidth + resolve(style.paddingLeft, width) +
    resolve(style.paddingRight, width);
  const down = style.borderTopWidth + style.borderBottomWidth + resolve(style.paddingTop, height) +
    resolve(style.paddingBottom, height);
  const [marginLeft, marginRight] = margins([style.marginLeft, style.marginRight], style.width, across, width);
  const [marginTop, marginBottom] = margins([style.marginTop, style.marginBottom], style.height, down, height);
  return { ...style, size: [width, height], marginTop, marginRight, marginBottom, marginLeft };
}

/** Automatic margins share what a given extent leaves. */
function margins(both: AutoLength[], extent: Style["width"], frame: number, whole: number): number[] {
  const given = both.map((margin) => margin === "auto" ? 0 : resolve(margin, whole));
  const spare = typeof extent === "string" ? 0 : whole - resolve(extent, whole) - frame - given[0] - given[1];
  const automatic = both.filter((margin) => margin === "auto").length;
  return both.map((margin, at) => margin === "auto" ? spare / automatic : given[at]);
}

export function pageStylesOf(rules: PageRule[], root: Style, page: Page, compute: Compute): PageStyles {
  const style = pageStyleOf(rules, root, page, compute);
  const byArea = Map.groupBy(rules, ({ area }) => area);
  const marginBoxes: PageStyles["marginBoxes"] = {};
  for (const [name, [across, down]] of Object.entries(MARGIN_BOXES)) {
    const own = byArea.get(name);
    const box = own && compute([defaults(`text-align: ${across}; vertical-align: ${down}`), ...own], style);
    if (Array.isArray(box?.content)) marginBoxes[name as MarginBoxName] = box;
  }
  return { style, notes: compute([defaults(""), ...byArea.get("footnote") ?? []], style), marginBoxes };
}
