// From the declarations that apply to computed values (CSS Cascade 5, 4).
import { INHERITED, type Style } from "../model/computed_style.ts";
import { adjustFontSize, adjustStyle } from "./adjust_style.ts";
import type { AttributeGetter } from "./attr.ts";
import { forElement } from "./declaration.ts";
import {
  CURRENT_COLOR,
  type Extras,
  extrasOf,
  INITIAL_EXTRAS,
  type Key,
  type OpenStyle,
  OWN_EXTRAS,
  UNADJUSTED_STYLE,
} from "./extras.ts";
import { type Block, byPrecedence } from "./precedence.ts";
import type { Settings } from "./properties/property.ts";
import type { Surroundings } from "./values/reader.ts";
import type { Registration } from "./variables.ts";
import { variablesOf, type Winners, winnersOf } from "./winners.ts";

export interface Subject extends Omit<Surroundings, "style" | "root"> {
  /** Undefined for the root element itself. */
  root: Style | undefined;
  language?: string;
  attribute: AttributeGetter;
  registered: Map<string, Registration>;
}

type Fields = Record<string, unknown>;

const INHERITED_KEYS = Object.keys(INHERITED) as (keyof Style)[];
/** Other values may be relative to these, and each of these to the ones before it. */
const FONT_KEYS: Key[] = ["fontSize", "fontScale", "fontFamily", "fontWeight", "fontStyle", "house"];
const NEXT_KEYS: Key[] = ["lineHeight", "color"];

export function computeStyle(blocks: Block[], subject: Subject): Style {
  const { parent, language, registered } = subject;
  const style: OpenStyle = { ...UNADJUSTED_STYLE };
  for (const key of INHERITED_KEYS) (style as Fields)[key] = parent[key];
  const extras: Extras = style.extras = { ...extrasOf(parent), ...OWN_EXTRAS };
  if (language !== undefined) style.language = language || undefined;
  const ranked = byPrecedence(blocks);
  for (const each of ranked) {
    if (each.declaration.usesAttributes) each.declaration = forElement(each.declaration, subject.attribute);
  }
  const variables = extras.variables = variablesOf(ranked, extras.variables, registered);
  const surroundings: Surroundings = { ...subject, style, root: subject.root ?? style };

  let winners = winnersOf(ranked, variables, parent.direction === "rtl");
  settle("direction", winners, surroundings);
  if (style.direction !== parent.direction) winners = winnersOf(ranked, variables, style.direction === "rtl");
  for (const key of FONT_KEYS) settle(key, winners, surroundings);
  adjustFontSize(style, parent);
  for (const key of NEXT_KEYS) settle(key, winners, surroundings);
  for (const key of winners.meanings.keys()) {
    if (!FONT_KEYS.includes(key) && !NEXT_KEYS.includes(key)) settle(key, winners, surroundings);
  }
  adjustStyle(style, parent, !subject.root, (key) => winners.meanings.has(key));
  if (style.display !== "none") { for (const complain of winners.complaints.reverse()) complain(); }
  return style;
}

function settle(key: Key, { meanings }: Winners, surroundings: Surroundings): void {
  const winner = meanings.get(key);
  if (!winner || winner.meaning === "unset") return;
  const { meaning, from } = winner;
  const { style, parent } = surroundings;
  const isExtra = key in INITIAL_EXTRAS;
  const target = (isExtra ? extrasOf(style) : style) as Fields;
  if (meaning === "inherit") {
    const inherited = extrasOf(parent);
    target[key] = inherited.currentColors.includes(key)
      ? CURRENT_COLOR
      : ((isExtra ? inherited : parent) as Fields)[key];
    return;
  }
  const settings: Settings = meaning === "initial"
    ? {}
    : typeof meaning === "function"
    ? meaning(surroundings)
    : meaning;
  target[key] = settings[from] ?? ((isExtra ? INITIAL_EXTRAS : UNADJUSTED_STYLE) as Fields)[key];
}
