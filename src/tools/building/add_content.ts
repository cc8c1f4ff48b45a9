// The one way from a document's elements to pages.
import { boxesOf, defaultSheet, prepare, type Source } from "../../boxes/mod.ts";
import { type Cascade, openCascade } from "../../css/mod.ts";
import type { Positioned } from "../../executor/result_fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { placeContent } from "../../layout/place_content.ts";
import { takeCodeBlocks } from "../../markup/code_blocks.ts";
import { dataInCss } from "../../markup/data_in_css.ts";
import type { Style } from "../../model/computed_style.ts";
import { checkAltText, checkUnlabelled } from "../../model/conformance.ts";
import { type Draft, type DraftChange, firstOrder } from "../../model/draft.ts";
import type { Element } from "../../model/element.ts";
import { FieldNames } from "../../model/form_field.ts";
import { eachItem } from "../../model/frame.ts";
import { DEFAULT_STYLE, type Theme } from "../../model/style.ts";
import { drawCodeBlocks } from "./drawings.ts";
import { fileReader } from "./loader.ts";
import { Pictures } from "./pictures.ts";
import { positioned, typeset } from "./shared.ts";

export interface Addition extends Source {
  theme: Theme;
  css?: string;
  toc?: boolean;
  form?: boolean;
  /** Where its files are looked for from. */
  folder?: string;
  /** What warnings call it, and whether its elements' lines are those of that file. */
  name?: string;
  hasLines?: boolean;
}

const BROWSER_PIXELS_PER_INCH = 96;
/** Styles are a small part of the work on more, and keeping them for the next document keeps this one's boxes till then. */
const FEW_PAGES = 20;

export async function addContent(id: string, context: Context, addition: Addition): Promise<Outcome<Positioned>> {
  const draft = context.draft(id);
  return positioned(id, draft, await layOutContent(draft, context, addition));
}

export async function layOutContent(draft: Draft, context: Context, addition: Addition): Promise<DraftChange> {
  const { root, theme, css, folder, name, hasLines = false } = addition;
  const { conformance, language, accent, cover, numbering, baseUrl } = draft.settings;
  const { warn } = context;
  const { width, height, margins } = draft.pages.at(-1)!;
  const read = fileReader(context, folder);
  const placeOf = ({ line, file = name }: Element, isExact = hasLines && file === name): string => {
    const place = [file, isExact && line > 0 && `line ${line}`].filter(Boolean).join(", ");
    return place && `${place}: `;
  };
  const textWidth = width - margins.left - margins.right;
  const code = takeCodeBlocks(root);
  // A browser leaves code as it is.
  if (theme === "browser") code.listings.clear();

  const opensPage = draft.y <= margins.top;
  const prepared = prepare(addition, {
    theme,
    toc: addition.toc,
    language,
    width: textWidth / draft.style.size,
    earlierNotes: draft.noteCount,
    opensPage,
    earlierAnchors: draft.anchors,
    hasCover: !!cover && draft.pages.length === 1 && draft.y < height,
    numbering,
    baseUrl,
    formulas: code.formulas,
    earlierNumbers: draft.numbers,
  });
  const drawings = await drawCodeBlocks(code, {
    draft,
    width: textWidth,
    read,
    placeOf: (element) => placeOf(element, true),
    warn,
    checkpoint: () => context.checkpoint(),
  });
  const pixelsPerInch = theme === "browser" ? BROWSER_PIXELS_PER_INCH : undefined;
  const pictures = new Pictures({ read, drawings, conformance, pixelsPerInch, placeOf, warn });
  const cascade = openCascade({
    root,
    name,
    hasLines,
    defaults: defaultSheet(root, theme),
    sheets: css ? [{ name: "css", content: dataInCss(css, false) }] : [],
    loader: { read, picture: (url, base) => pictures.at(url, base) },
    warn,
    page: { width, height, margins },
    base: inheritedFrom(draft, theme),
    variables: theme === "house" ? { "--accent": accent } : undefined,
  });
  if (cascade.fontFaces.length > 0) {
    const faces = cascade.fontFaces;
    await typeset(
      draft,
      context,
      { texts: () => [], families: faces.map(({ family }) => family), faces },
      cascade.measureWith,
    );
  }
  await pictures.prepare(root, cascade.namesFiles);
  await context.checkpoint();

  const { content, noteCount, texts, styles } = boxesOf(addition, prepared, {
    cascade,
    picture: (element, url, style) => pictures.of(element, url, style),
    form: addition.form
      ? { names: fieldsIn(draft), checkUnlabelled: (name) => checkUnlabelled(conformance, name) }
      : undefined,
    checkFigure: (alt, name) => checkAltText(conformance, alt, name),
    language,
    firstOrder: firstOrder(draft),
    earlierNotes: draft.noteCount,
    warn,
  });
  await context.checkpoint();
  const change = await typeset(
    draft,
    context,
    fontsFor(texts, styles, pictures, cascade),
    (typesetter) => placeContent(draft, { ...content, keepsTopMargin: opensPage }, typesetter, context),
  );
  const release = (change.pages?.length ?? 0) <= FEW_PAGES ? cascade.release : undefined;
  const state = { ...change.state, noteCount: draft.noteCount + noteCount, numbers: prepared.numbers, release };
  return { ...change, state, anchors: prepared.anchors.made };
}

function fieldsIn({ pages }: Draft): FieldNames {
  const names = new FieldNames();
  for (const { items, notes } of pages) {
    eachItem(items.concat(notes), (item) => item.kind === "field" && names.add(item.widget));
  }
  return names;
}

/** A browser's own font holds until `set_font` chooses another. */
function inheritedFrom({ style, settings: { language } }: Draft, theme: Theme): Partial<Style> {
  if (theme === "browser" && style === DEFAULT_STYLE) return { language };
  return { language, fontFamily: [style.family], fontSize: style.size, color: style.color };
}

/** A drawing in a background may have text too, so those are read now. */
function fontsFor(
  texts: string[],
  styles: Set<Style>,
  pictures: Pictures,
  cascade: Cascade,
): Parameters<typeof typeset>[2] {
  const families = new Set<string>();
  for (const { fontFamily, backgroundImage, borderImageSource } of styles) {
    for (const family of fontFamily) families.add(family);
    for (const image of [...backgroundImage, borderImageSource]) if (image?.kind === "url") image.picture();
  }
  for (const picture of pictures.all) {
    for (const text of picture.texts ?? []) texts.push(text);
    for (const family of picture.families ?? []) families.add(family);
  }
  return {
    texts: () => texts,
    families,
    faces: [...pictures.all.flatMap(({ faces = [] }) => faces), ...cascade.fontFaces],
    outlines: styles.values().some(({ textShadow }) => textShadow.length > 0),
    hyphenates: styles.values().some(({ hyphens }) => hyphens === "auto"),
  };
}
