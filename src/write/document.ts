import { latin1Bytes } from "../base/bytes.ts";
import { inOnePiece, type Output } from "../base/output.ts";
import { openTypesetter } from "../fonts/typesetter.ts";
import { chaptersOf } from "../layout/chapters.ts";
import { namesSection, runningItems, runningTexts } from "../layout/running_text.ts";
import { accessibleIn, archivalIn, versionOf } from "../model/conformance.ts";
import type { Draft } from "../model/draft.ts";
import type { Item, Page } from "../model/frame.ts";
import { FileWriter, flateStream } from "../pdf/file_writer.ts";
import { dictionary, entries, reals, ref, stringLiteral } from "../pdf/syntax.ts";
import { boundsOf } from "../model/bounds.ts";
import { writeAttachments } from "./attachments.ts";
import { ContentWriter } from "./content.ts";
import { Form } from "./form.ts";
import { guessLanguage } from "./language.ts";
import { writeInfo, writeOutputIntent, writeXmp } from "./metadata.ts";
import { Navigation } from "./navigation.ts";
import { separateParts, settingsOf } from "./parts.ts";
import { Resources } from "./resources.ts";
import { Structure } from "./structure.ts";
import { Tagger } from "./tagger.ts";

const SHORT_PAGES = 2;

/** The parts of the file that all its pages add to. */
interface Writers {
  file: FileWriter;
  resources: Resources;
  structure: Structure;
  navigation: Navigation;
  form: Form;
  pageTree: number;
}

/** A draft as a tagged PDF. The same draft and date give the same bytes. */
export async function writeDocument(draft: Draft, date: Date): Promise<Uint8Array> {
  return inOnePiece(await writeDocumentInParts(draft, date));
}

export async function writeDocumentInParts(draft: Draft, date: Date): Promise<Output> {
  const parts = separateParts(draft);
  const [pages, own] = [parts.flatMap((part) => part.pages), settingsOf(parts)];
  const { conformance, title, attachments = [] } = own;
  const [archival, accessible] = [archivalIn(conformance), accessibleIn(conformance)];
  const version = versionOf(conformance);
  const language = own.language ?? (accessible ? guessLanguage(pages) : undefined);
  const settings = { ...own, language };

  const file = new FileWriter({ version, isShort: pages.length <= SHORT_PAGES });
  const [catalog, pageTree] = [file.reserve(), file.reserve()];
  const [resources, structure] = [
    new Resources(file, !!accessible),
    new Structure(file, version, accessible?.part === 1),
  ];
  const navigation = new Navigation(file, structure, pages, accessible?.part === 2);
  const form = new Form(file, structure, resources);
  const writers = { file, resources, structure, navigation, form, pageTree };
  const kids: string[] = [];
  for (const part of parts) {
    const furniture = await furnitureOf(part);
    for (const [at, page] of part.pages.entries()) kids.push(ref(writePage(writers, page, furniture(page, at + 1))));
  }

  const outline = navigation.finish();
  const fields = form.finish();
  structure.finish((anchor) => navigation.tagAt(anchor));
  resources.finish();
  file.object(pageTree, dictionary({ Type: "/Pages", Kids: `[${kids.join(" ")}]`, Count: kids.length }));
  file.object(
    catalog,
    dictionary({
      Type: "/Catalog",
      Pages: ref(pageTree),
      Lang: language && stringLiteral(language),
      MarkInfo: "<</Marked true>>",
      StructTreeRoot: ref(structure.root),
      Metadata: ref(writeXmp(file, settings, date)),
      Outlines: outline && ref(outline),
      AcroForm: fields && ref(fields),
      ViewerPreferences: !!title && "<</DisplayDocTitle true>>",
      OutputIntents: archival && writeOutputIntent(file),
      ...writeAttachments(file, attachments, date),
    }),
  );
  const hasInfo = archival?.part !== 4;
  const trailer = entries({ Root: ref(catalog), Info: hasInfo && ref(writeInfo(file, settings, date)) });
  await file.compressWaiting();
  return file.finishInParts(trailer);
}

/** Headers, footers and margin boxes wait until now, when the number of pages is known. */
async function furnitureOf(draft: Draft): Promise<(page: Page, number: number) => Item[][]> {
  const { header, footer, settings, pages } = draft;
  const chapters = [header, footer].some(namesSection) ? chaptersOf(pages, !!settings.cover) : [];
  const typesetter = await openTypesetter({
    ...settings,
    texts: () => [header, footer].flatMap((running) => runningTexts(running, settings.title)).concat(chapters),
    embed: draft.embedsFonts,
  });
  return ({ width, height, margins, marginItems }, page) => {
    if (page === 1 && settings.cover) return [[], []];
    const facts = { width, height, margins, page, pages: pages.length, section: chapters[page - 1] };
    const [above, below] = ([["header", "Header"], ["footer", "Footer"]] as const).map(([where, artifact]): Item[] => {
      const running = draft[where];
      if (!running) return [];
      return [{ kind: "group", items: runningItems(where, running, facts, settings, typesetter), artifact }];
    });
    return [above, [...marginItems?.(pages.length) ?? [], ...below]];
  };
}

function writePage(writers: Writers, page: Page, [header, footer]: Item[][]): number {
  const { file, resources, structure, navigation, form, pageTree } = writers;
  const [number, contents] = [file.reserve(), file.reserve()];
  const tagger = new Tagger(structure, navigation, form, number);
  const content = new ContentWriter(resources, tagger);
  // A header comes first for those who read the text, unless a background would then hide it.
  const isCovered = header.length > 0 && page.items.some((item) => reachesInto(page.margins.top, item));
  if (!isCovered) content.draw(header, page.height);
  content.draw(page.items, page.height);
  content.draw(page.notes, page.margins.bottom + page.notesHeight);
  if (isCovered) content.draw(header, page.height);
  content.draw(footer, page.height);
  flateStream(file, contents, "", latin1Bytes(content.finish()));

  const { sheet } = page;
  const boxAt = (reach: number): string => `[${reals([-reach, -reach, page.width + reach, page.height + reach], 3)}]`;
  file.object(
    number,
    dictionary({
      Type: "/Page",
      Parent: ref(pageTree),
      MediaBox: boxAt(sheet?.margin ?? 0),
      BleedBox: sheet && boxAt(sheet.bleed),
      TrimBox: sheet && boxAt(0),
      // Without it Acrobat blends in CMYK, which dulls every colour of the page.
      Group: resources.usesTransparency && "<</S/Transparency/CS/DeviceRGB>>",
      Resources: resources.takeDictionary(),
      Contents: ref(contents),
      StructParents: tagger.finish(),
      // On every page, so that a signature's widget can be added later without changing it.
      Tabs: "/S",
      Annots: tagger.annotations.length > 0 && `[${tagger.annotations.map(ref).join(" ")}]`,
    }),
  );
  return number;
}

function reachesInto(topMargin: number, item: Item): boolean {
  return item.kind !== "text" && boundsOf([item]).top < topMargin / 2;
}
