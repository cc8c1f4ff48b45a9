import type { PageKind } from "../model/box_tree.ts";
import type { Style } from "../model/computed_style.ts";
import { attribute, type Element, isElement } from "../model/element.ts";
import type { Size } from "../model/frame.ts";
import type { Cascade, CascadeOptions, PageStyles, PseudoElement } from "./cascade_types.ts";
import { computeStyle } from "./compute_style.ts";
import { pageArea } from "./document_rules.ts";
import { extrasOf } from "./extras.ts";
import { builtInUnits, measuredUnits } from "./font_units.ts";
import { hintsOf } from "./hints.ts";
import { pageStyleOf, pageStylesOf, rulesFor } from "./page_styles.ts";
import { type Block, LAYERS } from "./precedence.ts";
import { ownLanguage } from "./selectors/pseudo_classes.ts";
import { heldKeyframes } from "./sheets/keyframes.ts";
import { NAMES_FILE } from "./sources.ts";
import { Styling } from "./styling.ts";
import { PAGE_RULES } from "./svg_styles.ts";

const FIRST_PAGE: PageKind = { name: "", number: 1, side: "right", blank: false };
/** With what leads to it, roughly. */
const STYLE_BYTES = 4000;

export function openCascade(options: CascadeOptions): Cascade {
  const { root, page } = options;
  const styling = Styling.for(options);
  const { sources, rules, initial, shared } = styling;
  const { index, pages, registered, fontFaces, counterStyles } = rules;
  PAGE_RULES.set(root, rules);
  let rootStyle = initial;
  let fontUnits = builtInUnits;

  function computeForPage(blocks: Block[], parent: Style): Style {
    const subject = { parent, root: rootStyle, registered, fontUnits };
    return computeStyle(blocks, { ...subject, viewport: () => pageArea(page), attribute: () => undefined });
  }

  /** CSS Paged Media 3, 3.1: the first page's area. */
  function firstPageArea(): Size {
    const style = pageStyleOf(rulesFor(FIRST_PAGE, pages), rootStyle, page, computeForPage);
    const [width, height] = style.size as number[];
    const [top, right, bottom, left] = [
      style.marginTop,
      style.marginRight,
      style.marginBottom,
      style.marginLeft,
    ] as number[];
    return pageArea({ width, height, margins: { top, right, bottom, left } });
  }

  const viewport = (): Size => styling.ofRoot(rootStyle).viewport ??= firstPageArea();

  function styled(element: Element, parent: Style, blocks: Block[], language?: string, isRoot = false): Style {
    return shared(element, parent, blocks, language, (attribute) => {
      styling.bytes += element.attrs.reduce((sum, { value }) => sum + value.length, STYLE_BYTES);
      const subject = {
        parent,
        root: isRoot ? undefined : rootStyle,
        language,
        registered,
        viewport,
        fontUnits,
        attribute,
      };
      const style = computeStyle(blocks, subject);
      const held = heldKeyframes(extrasOf(style), rules.keyframes);
      return held.length ? computeStyle([...blocks, ...held], subject) : style;
    });
  }

  function styleOf(element: Element, parent: Style): Style {
    let blocks: Block[] = index.matching(element);
    const [hints, inline] = [hintsOf(element), attribute(element, "style")];
    if (hints) {
      const at = blocks.findLastIndex(({ layer }) => layer.rank < LAYERS.hints) + 1;
      blocks = blocks.toSpliced(at, 0, styling.blockOf(hints, LAYERS.hints, element.line));
    }
    if (inline) blocks = [...blocks, styling.blockOf(inline, LAYERS.attribute, element.line)];
    const isRoot = element === root;
    const style = styled(element, parent, blocks, ownLanguage(element), isRoot);
    if (isRoot) rootStyle = style;
    return style;
  }

  function pseudoStyleOf(element: Element, pseudo: PseudoElement, parent: Style): Style | undefined {
    const blocks = index.matching(element, pseudo);
    if (!blocks.length) return undefined;
    if (pseudo !== "before" && pseudo !== "after") return styled(element, parent, blocks);
    if (!blocks.some(({ declarations }) => declarations().some(({ name }) => name === "content"))) return undefined;
    const style = styled(element, parent, blocks);
    return Array.isArray(style.content) ? style : undefined;
  }

  function pageStyles(kind: PageKind, parent: Style): PageStyles {
    const pagesByRules = styling.ofRoot(parent).pages;
    const key = pages.map(({ test }) => Number(test(kind))).join("");
    if (!pagesByRules.has(key)) {
      pagesByRules.set(key, pageStylesOf(rulesFor(kind, pages), parent, page, computeForPage));
    }
    return pagesByRules.get(key)!;
  }

  const hasPageRules = pages.some(({ layer }) => layer.rank > LAYERS.defaults);
  const namesFiles = sources.namesFiles() || attributesNameFiles(root);
  const measureWith: Cascade["measureWith"] = (typesetter) => {
    const measure = measuredUnits(typesetter);
    // The typesetter also has the fonts that earlier calls gave this document.
    fontUnits = (style) => (styling.isGeneral = false, measure(style));
  };
  return {
    initial,
    measureWith,
    styleOf,
    pseudoStyleOf,
    pageStyles,
    hasPageRules,
    // Typesetters warn of a bad file once for each such object.
    fontFaces: fontFaces.map((face) => ({ ...face })),
    counterStyles,
    namesFiles,
    release: once(styling),
  };
}

/** A second release would take the styling from its next document. */
function once(styling: Styling | undefined): () => void {
  return () => styling = void styling?.release();
}

function attributesNameFiles({ attrs, childNodes }: Element): boolean {
  return attrs.some(({ name, value }) => name === "background" || (name === "style" && NAMES_FILE.test(value))) ||
    childNodes.some((node) => isElement(node) && attributesNameFiles(node));
}
