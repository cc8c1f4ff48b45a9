// CSS for SVG, whose properties vector/ reads for itself.
import { INITIAL_STYLE } from "../model/computed_style.ts";
import { attribute, type Element, parentOf, textWithin } from "../model/element.ts";
import type { Color } from "../model/style.ts";
import { isCustom, valueUnder } from "./declaration.ts";
import { sheetElements } from "./document_sheets.ts";
import { looseBlock } from "./loose_block.ts";
import { type Block, byPrecedence, LAYERS, type Ranked } from "./precedence.ts";
import { remembered } from "./selectors/combinators.ts";
import { newLayer, rankLayers } from "./sheets/layers.ts";
import { noRules, readSheet, type Rules } from "./sheets/read_sheet.ts";
import { FIXED_SURROUNDINGS, fixedContext } from "./surroundings.ts";
import { plainSource, preprocessed } from "./syntax/source.ts";
import { serialise, tokenise } from "./syntax/tokens.ts";
import { color } from "./values/color.ts";
import { readAll } from "./values/reader.ts";
import { isWellFormed, type Variables } from "./variables.ts";
import { variablesOf } from "./winners.ts";

/** By the root element of each document that a cascade has opened. */
export const PAGE_RULES = new WeakMap<Element, Rules>();

/** What an inline drawing inherits from the page, beyond what a computed style holds. */
const INHERITED_PAINT = /^(?:fill|stroke|marker|paint-order|text-anchor|clip-rule)(?:-|$)/;

/** Any colour of CSS Color 4. */
export function colorFrom(text: string, currentColor: Color = INITIAL_STYLE.color): Color | undefined {
  const context = fixedContext(/currentcolor/i.test(text) ? { style: { ...INITIAL_STYLE, color: currentColor } } : {});
  return readAll(color, tokenise(preprocessed(text)), context);
}

/** Names in lower case, and values as text without comments or `!important`. */
export function declarationsFrom(text: string): Map<string, string> {
  const ranked = byPrecedence([looseBlock(plainSource(text), LAYERS.attribute)]);
  return textsOf(ranked, variablesOf(ranked, undefined, new Map()));
}

export interface Declared {
  /** As text, with `var()` substituted. The weakest comes first, so that a shorthand can be applied in its turn. */
  values: Map<string, string>;
  variables: Variables;
}

/**
 * Reads the `<style>` elements within `root`, and gives what they and its `style` attribute declare for an element,
 * cascaded, above those of its presentation attributes that hold a `var()`. For an inline drawing that a cascade has
 * opened, the page's sheets apply too. `around` are the variables that it inherits, where `use` has moved it.
 */
export function openSvgSheets(
  root: Element,
  warn?: (message: string) => void,
): (element: Element, around?: Variables) => Declared {
  const lineage = [root];
  for (let above = parentOf(root); above; above = parentOf(above)) lineage.unshift(above);
  const { index, registered } = PAGE_RULES.get(lineage[0]) ?? ownRules(root, warn);
  const attributes = new Map<string, Block>();

  function rankedOf(element: Element): Ranked[] {
    const css = attribute(element, "style") ?? "";
    if (!attributes.has(css)) attributes.set(css, looseBlock(plainSource(css, warn), LAYERS.attribute));
    const hints = element.attrs.filter(({ name, value }) => name !== "style" && /^[^;]*var\([^;]*$/.test(value))
      .map(({ name, value }) => looseBlock(plainSource(`${name}:${value}`), LAYERS.hints));
    const rules = index.matching(element).filter(({ layer }) => layer.rank >= 0);
    return byPrecedence([...hints, ...rules, attributes.get(css)!]);
  }

  const variablesAt: (element: Element) => Variables = remembered((element) => {
    const parent = parentOf(element);
    return variablesOf(rankedOf(element), parent && variablesAt(parent), registered);
  });

  function declared(element: Element, around?: Variables): Declared {
    const ranked = rankedOf(element);
    const variables = around ? variablesOf(ranked, around, registered) : variablesAt(element);
    return { values: textsOf(ranked, variables), variables };
  }

  return (element, around) => {
    const own = declared(element, around);
    if (element !== root) return own;
    const inherited = lineage.slice(0, -1).flatMap((above) => [...declared(above).values])
      .filter(([name]) => INHERITED_PAINT.test(name) && attribute(root, name) === undefined);
    return { ...own, values: new Map([...inherited, ...own.values]) };
  };
}

function ownRules(root: Element, warn?: (message: string) => void): Rules {
  const destination = { rules: noRules(root), layer: newLayer(), area: FIXED_SURROUNDINGS.viewport() };
  for (const element of sheetElements(root)) readSheet(plainSource(textWithin(element), warn), destination);
  rankLayers(destination.layer);
  return destination.rules;
}

function textsOf(ranked: Ranked[], variables: Variables): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { declaration } of ranked.toReversed()) {
    const { name } = declaration;
    if (isCustom(name) || !isWellFormed(declaration.value)) continue;
    const value = valueUnder(declaration, variables);
    texts.delete(name);
    if (value?.length) texts.set(name, serialise(value));
  }
  return texts;
}
