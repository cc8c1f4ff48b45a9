import { lazy } from "../base/lazy.ts";
import type { PageKind } from "../model/box_tree.ts";
import { INITIAL_STYLE, type Style } from "../model/computed_style.ts";
import { attribute, type Element, isElement } from "../model/element.ts";
import type { Size } from "../model/frame.ts";
import type { Cascade, CascadeOptions, PageStyles, PseudoElement } from "./cascade_types.ts";
import { computeStyle } from "./compute_style.ts";
import { documentRules, isInQuirksMode, pageArea } from "./document_rules.ts";
import { extrasOf, INITIAL_EXTRAS } from "./extras.ts";
import { builtInUnits, measuredUnits } from "./font_units.ts";
import { hintsOf } from "./hints.ts";
import { looseBlock } from "./loose_block.ts";
import { pageStyleOf, pageStylesOf, rulesFor } from "./page_styles.ts";
import { type Block, LAYERS } from "./precedence.ts";
import { ownLanguage } from "./selectors/pseudo_classes.ts";
import { sharedStyles } from "./shared_styles.ts";
import { heldKeyframes } from "./sheets/keyframes.ts";
import { NAMES_FILE, openSources } from "./sources.ts";
import { PAGE_RULES } from "./svg_styles.ts";
import { tokenise } from "./syntax/tokens.ts";

const FIRST_PAGE: PageKind = { name: "", number: 1, side: "right", blank: false };

export function openCascade(options: CascadeOptions): Cascade {
  const { root, page, base = {}, variables = {} } = options;
  const sources = openSources(options, isInQuirksMode(root));
  const rules = documentRules(options, sources);
  const { index, pages, registered, fontFaces, counterStyles } = rules;
  PAGE_RULES.set(root, rules);
  const own = new Map(Object.entries(variables).map(([name, value]) => [name, tokenise(value)]));
  const extras = {
    ...INITIAL_EXTRAS,
    fontScale: base.fontSize ? 0 : 1,
    variables: { own, parent: undefined, registered },
  };
  const initial: Style = { ...INITIAL_STYLE, ...base, extras };
  let rootStyle = initial;
  let fontUnits = builtInUnits;

  const shared = sharedStyles();
  const [hintBlocks, attributeBlocks] = [new Map<string, Block>(), new Map<string, Block>()];
  const pagesByRules = new Map<string, PageStyles>();

  function blockOf(css: string, { line }: Element, known: Map<string, Block>, rank: number): Block {
    return known.get(css) ?? known.set(css, looseBlock(sources.inDocument(css, line), rank)).get(css)!;
  }

  function computeForPage(blocks: Block[], parent: Style): Style {
    const subject = { parent, root: rootStyle, registered, fontUnits };
    return computeStyle(blocks, { ...subject, viewport: () => pageArea(page), attribute: () => undefined });
  }

  /** CSS Paged Media 3, 3.1: the first page's area. */
  const viewport = lazy((): Size => {
    const style = pageStyleOf(rulesFor(FIRST_PAGE, pages), rootStyle, page, computeForPage);
    const [width, height] = style.size as number[];
    const [top, right, bottom, left] = [
      style.marginTop,
      style.marginRight,
      style.marginBottom,
      style.marginLeft,
    ] as number[];
    return pageArea({ width, height, margins: { top, right, bottom, left } });
  });

  function styled(element: Element, parent: Style, blocks: Block[], language?: string, isRoot = false): Style {
    return shared(element, parent, blocks, language, (attribute) => {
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
      blocks = blocks.toSpliced(at, 0, blockOf(hints, element, hintBlocks, LAYERS.hints));
    }
    if (inline) blocks = [...blocks, blockOf(inline, element, attributeBlocks, LAYERS.attribute)];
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
    const key = pages.map(({ test }) => Number(test(kind))).join("");
    if (!pagesByRules.has(key)) {
      pagesByRules.set(key, pageStylesOf(rulesFor(kind, pages), parent, page, computeForPage));
    }
    return pagesByRules.get(key)!;
  }

  const hasPageRules = pages.some(({ layer }) => layer.rank > LAYERS.defaults);
  const namesFiles = sources.namesFiles() || attributesNameFiles(root);
  const measureWith: Cascade["measureWith"] = (typesetter) => void (fontUnits = measuredUnits(typesetter));
  return {
    initial,
    measureWith,
    styleOf,
    pseudoStyleOf,
    pageStyles,
    hasPageRules,
    fontFaces,
    counterStyles,
    namesFiles,
  };
}

function attributesNameFiles({ attrs, childNodes }: Element): boolean {
  return attrs.some(({ name, value }) => name === "background" || (name === "style" && NAMES_FILE.test(value))) ||
    childNodes.some((node) => isElement(node) && attributesNameFiles(node));
}
