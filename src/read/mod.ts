import { lazy } from "../base/lazy.ts";
import { coreCount } from "../host/workers.ts";
import type { Box } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";
import { connect, type Connection, type ReadCall } from "./connection.ts";
import type { PdfInput } from "./document.ts";
import { type PackedPage, unpackPage } from "./packed_page.ts";
import type { ImageFile } from "./pictures.ts";
import type { RawCharacter } from "./raw_characters.ts";
import type { Picture, RenderOptions } from "./render.ts";
import type { Rendering } from "./render_area.ts";
import { userUnitsOf } from "./user_units.ts";

export type { PdfInput, Picture, RawCharacter, ReadCall, RenderOptions };

/** An open PDF. Pages count from 0. */
export interface PdfReader {
  pageCount: number;
  encrypted: boolean;
  input: PdfInput;
  page(index: number): Promise<PageContent>;
  /** The given pages, or all, in order. Reads a few ahead and reports progress. */
  pages(indexes?: readonly number[]): AsyncGenerator<PageContent>;
  rawCharacters(index: number): Promise<RawCharacter[]>;
  render(index: number, options: RenderOptions): Promise<Picture>;
  /** An area in grey, for OCR: without annotations and, unless `withText`, without the page's own text. */
  renderScan(index: number, area: Box, options: { withText: boolean }): Promise<Rendering>;
  /** In the order of drawing. */
  images(index: number): Promise<ImageFile[]>;
  /** Small squares of some areas without their text, to compare. */
  likenesses(index: number, areas: Box[]): Promise<Uint8Array[]>;
}

/** A further engine repays its start-up once it has about this many pages to read. */
const PAGES_PER_ENGINE = 100;
const MOST_ENGINES = 4;
const PAGES_AHEAD_PER_ENGINE = 8;

async function* readAhead(
  call: ReadCall,
  engines: Connection[],
  indexes: readonly number[],
): AsyncGenerator<PageContent> {
  const ahead: Promise<PackedPage>[] = [];
  const window = call.isolated ? PAGES_AHEAD_PER_ENGINE * engines.length : 1;
  for (let done = 0, asked = 0; done < indexes.length; done++) {
    for (; asked < Math.min(indexes.length, done + window); asked++) {
      const page = engines[asked % engines.length].ask("page", indexes[asked]);
      // The caller may stop before it reaches a page that fails.
      page.catch(() => {});
      ahead.push(page);
    }
    yield unpackPage(await ahead.shift()!);
    call.progress(done + 1, indexes.length);
  }
}

/** Opens a PDF for the time of `use`. The empty password is always tried. */
export async function readPdf<T>(call: ReadCall, input: PdfInput, use: (pdf: PdfReader) => Promise<T>): Promise<T> {
  const first = connect(call, input, 0);
  const engines = [first];

  function enginesFor(pages: number): Connection[] {
    const wanted = call.isolated ? Math.min(Math.floor(pages / PAGES_PER_ENGINE), coreCount(), MOST_ENGINES) : 1;
    while (engines.length < wanted) {
      const engine = connect(call, input, engines.length);
      // If it fails to open, so do the pages that it is asked for.
      engine.opened.catch(() => {});
      engines.push(engine);
    }
    return engines;
  }

  try {
    await first.opened;
    const { pageCount, encrypted } = await first.ask("summary");
    const units = lazy(() => userUnitsOf(input, encrypted));
    const told = new Set<Connection>();
    /** The engines, once they know each page's unit. */
    const measuring = async (wanted: Connection[]): Promise<Connection[]> => {
      const known = await units();
      for (const engine of known.length > 0 ? wanted : []) {
        if (!told.has(engine)) await engine.ask("useUnits", known);
        told.add(engine);
      }
      return wanted;
    };
    return await use({
      pageCount,
      encrypted,
      input,
      async page(index): Promise<PageContent> {
        await measuring([first]);
        return unpackPage(await first.ask("page", index));
      },
      async *pages(indexes = [...Array(pageCount).keys()]): AsyncGenerator<PageContent> {
        yield* readAhead(call, await measuring(enginesFor(indexes.length)), indexes);
      },
      rawCharacters: (index) => first.ask("rawCharacters", index),
      async render(index, options): Promise<Picture> {
        await measuring([first]);
        return first.ask("render", index, options);
      },
      async renderScan(index, area, options): Promise<Rendering> {
        await measuring([first]);
        return first.ask("renderScan", index, area, options);
      },
      images: (index) => first.ask("imageFiles", index),
      async likenesses(index, areas): Promise<Uint8Array[]> {
        await measuring([first]);
        return first.ask("likenesses", index, areas);
      },
    });
  } finally {
    await Promise.all(engines.map((engine) => engine.close()));
  }
}
