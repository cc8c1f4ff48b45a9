// Every rule that a document's elements answer to.
import { attribute, type Element, isElement, textWithin } from "../model/element.ts";
import type { Size } from "../model/frame.ts";
import { BROWSER_SHEET, LIMITED_QUIRKS_SHEET, PSEUDO_ELEMENT_SHEET, QUIRKS_SHEET } from "./browser_sheet.ts";
import type { CascadeOptions } from "./cascade_types.ts";
import { LAYERS } from "./precedence.ts";
import { matchesMedia } from "./sheets/conditions.ts";
import { newLayer, rankLayers } from "./sheets/layers.ts";
import { noRules, readSheet, type Rules } from "./sheets/read_sheet.ts";
import type { Sources } from "./sources.ts";
import { plainSource, preprocessed } from "./syntax/source.ts";
import { tokenise } from "./syntax/tokens.ts";

const MODE_SHEETS = { "no-quirks": "", "limited-quirks": LIMITED_QUIRKS_SHEET, quirks: QUIRKS_SHEET };

export function modeOf({ parentNode }: Element): keyof typeof MODE_SHEETS {
  return parentNode && !isElement(parentNode) ? parentNode.mode : "no-quirks";
}

export function pageArea({ width, height, margins }: CascadeOptions["page"]): Size {
  return { width: width - margins.left - margins.right, height: height - margins.top - margins.bottom };
}

/** With the quirks of this document, where one is given. */
export function browserSheet(root?: Element): string {
  return BROWSER_SHEET + (root ? MODE_SHEETS[modeOf(root)] : "");
}

/** `holders` are the document's `<style>` and `<link>` elements. */
export function documentRules(
  { root, defaults, sheets = [], page }: CascadeOptions,
  holders: Element[],
  sources: Sources,
): Rules {
  const [rules, area] = [noRules(root), pageArea(page)];
  const builtIn = PSEUDO_ELEMENT_SHEET + (defaults ?? browserSheet(root));
  readSheet(plainSource(builtIn), { rules, area, layer: newLayer(LAYERS.defaults) });
  const author = { rules, area, layer: newLayer() };
  for (const element of holders) {
    if (!matchesMedia(tokenise(preprocessed(attribute(element, "media") ?? "")), area)) continue;
    // The sources outlive the document, so they must not hold its element.
    const { line } = element;
    const source = element.tagName === "style"
      ? sources.counted(sources.inDocument(textWithin(element), () => line))
      : sources.inDocument("", () => line).sheet(0, attribute(element, "href")!.trim());
    if (source) readSheet(source, author);
  }
  for (const sheet of sheets) readSheet(sources.counted(sources.ofSheet(sheet)), author);
  rankLayers(author.layer);
  return rules;
}
