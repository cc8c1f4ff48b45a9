import { Failure } from "../base/failure.ts";
import type { PageContent } from "../model/page_content.ts";
import type { PdfReader, ReadCall } from "../read/mod.ts";
import { loadLanguages } from "./languages.ts";
import { type Recognition, recognizePage, withRecognition } from "./page_recognition.ts";
import { Recognizer } from "./recognizer.ts";

export { withRecognition };

export interface RecognizedPage {
  /** As it is in the PDF. */
  page: PageContent;
  /** Undefined where there was nothing to read. */
  recognition?: Recognition;
}

export interface OcrOptions {
  /** Which pages to read; the others come as they are. */
  only?: (page: PageContent) => boolean;
  /** Reads a scan even if it has a layer of recognised text. */
  again?: boolean;
}

/** One PDF, whose pages are each recognised once. */
export interface OcrReader {
  page(index: number): Promise<RecognizedPage>;
  /** In order, with every core at work. Reports progress. */
  pages(indexes?: readonly number[]): AsyncGenerator<RecognizedPage>;
}

export type Ocr = (reader: PdfReader, options?: OcrOptions) => OcrReader;

/** Enough that a slow page leaves no core idle. */
const PAGES_AHEAD_PER_THREAD = 4;

function ocrReader(call: ReadCall, recognizer: Recognizer, reader: PdfReader, { only, again }: OcrOptions): OcrReader {
  const known = new Map<number, Promise<Recognition | undefined>>();
  async function page(index: number): Promise<RecognizedPage> {
    const page = await reader.page(index);
    if (!known.has(index) && (only?.(page) ?? true)) {
      known.set(index, recognizePage(reader, recognizer, page, { again }));
    }
    return { page, recognition: await known.get(index) };
  }
  return {
    page,
    async *pages(indexes = [...Array(reader.pageCount).keys()]): AsyncGenerator<RecognizedPage> {
      const ahead: Promise<RecognizedPage>[] = [];
      for (let done = 0, asked = 0; done < indexes.length; done++) {
        for (; asked < Math.min(indexes.length, done + PAGES_AHEAD_PER_THREAD * recognizer.threads); asked++) {
          ahead.push(page(indexes[asked]));
          // The caller may stop before it reaches a page that fails.
          ahead.at(-1)!.catch(() => {});
        }
        yield await ahead.shift()!;
        call.progress(done + 1, indexes.length);
      }
    },
  };
}

/** Keeps OCR engines for the time of `use`. `language` is Tesseract's names, such as "deu+eng". */
export async function withOcr<T>(
  call: ReadCall,
  { language, folders }: { language?: string; folders: readonly string[] },
  use: (ocr: Ocr) => Promise<T>,
): Promise<T> {
  const recognizer = new Recognizer(loadLanguages(language, folders));
  const end = (): void => recognizer.end(new Failure("the call was cancelled"));
  call.signal.addEventListener("abort", end);
  try {
    return await use((reader, options = {}) => ocrReader(call, recognizer, reader, options));
  } finally {
    call.signal.removeEventListener("abort", end);
    end();
  }
}

/** The same PDF, as if its pictures' text were text. */
export function recognizing(reader: PdfReader, ocr: OcrReader): PdfReader {
  const merged = ({ page, recognition }: RecognizedPage): PageContent =>
    recognition ? withRecognition(page, recognition) : page;
  return {
    ...reader,
    page: async (index) => merged(await ocr.page(index)),
    async *pages(indexes): AsyncGenerator<PageContent> {
      for await (const read of ocr.pages(indexes)) yield merged(read);
    },
  };
}
