import { latin1Bytes } from "../base/bytes.ts";
import { openTypesetter } from "../fonts/typesetter.ts";
import { runningItems, runningTexts } from "../layout/running_text.ts";
import type { Draft } from "../model/draft.ts";
import type { Item, Page } from "../model/frame.ts";
import { FileWriter, flateStream } from "../pdf/file_writer.ts";
import { dictionary, entries, reals, ref, stringLiteral } from "../pdf/syntax.ts";
import { ContentWriter } from "./content.ts";
import { guessLanguage } from "./language.ts";
import { writeInfo, writeOutputIntent, writeXmp } from "./metadata.ts";
import { Navigation } from "./navigation.ts";
import { Resources } from "./resources.ts";
import { Structure } from "./structure.ts";

/** The parts of the file that all its pages add to. */
interface Writers {
  file: FileWriter;
  resources: Resources;
  structure: Structure;
  navigation: Navigation;
  pageTree: number;
}

/** A draft as a tagged PDF 2.0 file. The same draft and date give the same bytes. */
export async function writeDocument(draft: Draft, date: Date): Promise<Uint8Array> {
  const { pages } = draft;
  const { conformance, title } = draft.settings;
  const [archival, accessible] = [conformance.includes("pdfa-4"), conformance.includes("pdfua-2")];
  const language = draft.settings.language ?? (accessible ? guessLanguage(pages) : undefined);
  const settings = { ...draft.settings, language };

  const file = new FileWriter();
  const [catalog, pageTree] = [file.reserve(), file.reserve()];
  const [resources, structure] = [new Resources(file), new Structure(file)];
  const navigation = new Navigation(file, structure, pages, accessible);
  const writers = { file, resources, structure, navigation, pageTree };
  const furniture = await furnitureOf(draft);
  const kids = pages.map((page, at) => ref(writePage(writers, page, furniture(page, at + 1), settings.margins.bottom)));

  const outline = navigation.finish();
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
      ViewerPreferences: !!title && "<</DisplayDocTitle true>>",
      OutputIntents: archival && writeOutputIntent(file),
    }),
  );
  return file.finish(entries({ Root: ref(catalog), Info: !archival && ref(writeInfo(file, settings, date)) }));
}

/** Headers and footers wait until now, when the number of pages is known. */
async function furnitureOf(draft: Draft): Promise<(page: Page, number: number) => Item[][]> {
  const { header, footer, settings, pages } = draft;
  const typesetter = await openTypesetter({
    ...settings,
    texts: () => [header, footer].flatMap((running) => runningTexts(running, settings.title)),
    embed: draft.embedsFonts,
  });
  return ({ width, height }, page) =>
    ([["header", "Header"], ["footer", "Footer"]] as const).map(([where, artifact]) => {
      const running = draft[where];
      if (!running) return [];
      const items = runningItems(where, running, { width, height, page, pages: pages.length }, settings, typesetter);
      return [{ kind: "group", items, artifact }];
    });
}

function writePage(writers: Writers, page: Page, [header, footer]: Item[][], bottomMargin: number): number {
  const { file, resources, structure, navigation, pageTree } = writers;
  const [number, contents] = [file.reserve(), file.reserve()];
  const annotations: string[] = [];
  const content = new ContentWriter(resources, {
    open(tag, item): string {
      if (tag.role === "Figure" && "height" in item) {
        structure.setBox(tag, [item.x, page.height - item.y - item.height, item.x + item.width, page.height - item.y]);
      }
      return structure.open(tag, number);
    },
    note(item): void {
      if (item.kind === "anchor") return navigation.addAnchor(item, number);
      const annotation = navigation.addLink(item, number);
      if (annotation) annotations.push(ref(annotation));
    },
  });
  content.draw(header, page.height);
  content.draw(page.items, page.height);
  content.draw(page.notes, bottomMargin + page.notesHeight);
  content.draw(footer, page.height);
  flateStream(file, contents, "", latin1Bytes(content.finish()));
  file.object(
    number,
    dictionary({
      Type: "/Page",
      Parent: ref(pageTree),
      MediaBox: `[0 0 ${reals([page.width, page.height], 3)}]`,
      Resources: resources.takeDictionary(),
      Contents: ref(contents),
      StructParents: structure.endPage(),
      // On every page, so that a signature's widget can be added later without changing it.
      Tabs: "/S",
      Annots: annotations.length > 0 && `[${annotations.join(" ")}]`,
    }),
  );
  return number;
}
