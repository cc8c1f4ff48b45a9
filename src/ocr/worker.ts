import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { OutOfTime, withTimeLimit } from "../host/time_limit.ts";
import type { GreyPicture, RecognizedLine } from "../model/recognition.ts";
import type { Languages } from "./languages.ts";
import { recognize } from "./recognize.ts";
import { Tesseract } from "./tesseract.ts";

/** The languages come with a worker's first picture. */
export interface Request {
  picture: GreyPicture;
  languages?: Languages;
}

export type Reply = { lines: RecognizedLine[] } | { message: string; hint?: string };

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
let loaded: { engine: Tesseract; languages: Languages };

async function answer({ picture, languages }: Request): Promise<Reply> {
  try {
    if (languages) loaded = { engine: await Tesseract.load(languages.models), languages };
    return {
      lines: withTimeLimit(LIMITS.ocrPictureSeconds, () => recognize(loaded.engine, picture, loaded.languages)),
    };
  } catch (error) {
    if (error instanceof Failure) return { message: error.message, hint: error.hint };
    const message = error instanceof OutOfTime
      ? `OCR ran past the limit of ${LIMITS.ocrPictureSeconds} s`
      : `the OCR engine crashed (${messageOf(error)})`;
    return { message, hint: "leave that page out; the others may still be read" };
  }
}

scope.onmessage = async ({ data }) => scope.postMessage(await answer(data));
// Messages sent before the handler was set would be lost, so the other side waits for this one.
scope.postMessage({ lines: [] } satisfies Reply);
