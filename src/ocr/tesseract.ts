import { gunzipSync } from "node:zlib";
import createCore from "tesseract.js-core/tesseract-core-relaxedsimd-lstm.js";
import { concatBytes, dataView, latin1Bytes } from "../base/bytes.ts";
import { Failure, quote } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { readAsset } from "../host/assets.ts";
import type { GreyPicture, RecognizedLine } from "../model/recognition.ts";
import { linesFrom, type ResultIterator } from "./results.ts";

/** Tesseract's page segmentation modes. */
export const LAYOUTS = { page: 3, verticalBlock: 5, block: 6, line: 7 } as const;

interface Api {
  Init(folder: string, languages: string, engineMode: number): number;
  SetVariable(name: string, value: string): boolean;
  SetPageSegMode(mode: number): void;
  SetImageFile(exifOrientation: number, angle: number): number;
  SetSourceResolution(pixelsPerInch: number): void;
  Recognize(monitor: null): number;
  GetIterator(): ResultIterator;
  Clear(): void;
}

interface Core {
  FS: { writeFile(path: string, bytes: Uint8Array): void };
  TessBaseAPI: new () => Api;
  destroy(object: unknown): void;
}

const LSTM_ONLY = 1;
/** Of a traineddata file. */
const [LSTM_PART, MOST_PARTS] = [17, 64];
/** Pictures are scaled until their letters are about as large as at this resolution. */
const PIXELS_PER_INCH = 300;

function unusable(language: string): Failure {
  return new Failure(
    `the language data for ${quote(language)} cannot be loaded`,
    "use a whole file from Tesseract's tessdata_fast",
  );
}

/** Of several languages, the engine would pass over a bad one without a word. A file starts with its parts' offsets. */
function unpacked(name: string, model: Uint8Array): Uint8Array {
  try {
    const bytes = model[0] === 0x1f && model[1] === 0x8b
      ? gunzipSync(model, { maxOutputLength: LIMITS.inputFileBytes })
      : model;
    const view = dataView(bytes), offsetOf = (part: number): number => Number(view.getBigInt64(4 + 8 * part, true));
    const offsets = Array.from({ length: Math.min(view.getInt32(0, true), MOST_PARTS) }, (_, part) => offsetOf(part));
    if (offsets[LSTM_PART] > 0 && offsets.every((offset) => offset <= bytes.length)) return bytes;
  } catch {
    // It is too short for its table, or is bad gzip.
  }
  throw unusable(name);
}

/** The engine itself. Its wrapper, tesseract.js, would download its parts. */
export class Tesseract {
  readonly #apis = new Map<string, Api>();
  readonly #written = new Set<string>();

  private constructor(private readonly core: Core, private readonly models: Map<string, Uint8Array>) {}

  /** `models` holds traineddata, gzipped or not, by language. */
  static async load(models: Map<string, Uint8Array>): Promise<Tesseract> {
    const silent = (): void => {};
    // The module asks for its folder, though it reads nothing from there, and a bundle has none.
    Object.assign(globalThis, { __dirname: "" });
    const core = await createCore({ wasmBinary: readAsset("ocr/tesseract.wasm"), print: silent, printErr: silent });
    return new Tesseract(core as unknown as Core, models);
  }

  #apiFor(languages: readonly string[]): Api {
    // A model may name others to load with it, as Japanese does the vertical one, and each costs time.
    const unwanted = [...this.models.keys()].filter((name) => !languages.includes(name)).map((name) => `~${name}`);
    const key = [...languages, ...unwanted].join("+");
    if (this.#apis.has(key)) return this.#apis.get(key)!;
    for (const name of languages.filter((name) => !this.#written.has(name))) {
      this.core.FS.writeFile(`/${name}.traineddata`, unpacked(name, this.models.get(name)!));
      this.#written.add(name);
    }
    const api = new this.core.TessBaseAPI();
    if (api.Init("/", key, LSTM_ONLY) !== 0) throw unusable(languages.join("+"));
    this.#apis.set(key, api);
    return api;
  }

  /** In the picture's pixels. With `negatives`, a line that reads badly is tried again as white on black. */
  read(
    { width, height, data }: GreyPicture,
    languages: readonly string[],
    layout: number,
    { negatives = false } = {},
  ): RecognizedLine[] {
    const api = this.#apiFor(languages);
    this.core.FS.writeFile("/input", concatBytes([latin1Bytes(`P5 ${width} ${height} 255\n`), data]));
    api.SetPageSegMode(layout);
    api.SetVariable("tessedit_do_invert", negatives ? "1" : "0");
    if (api.SetImageFile(1, 0) !== 0) throw new Error("the picture was refused");
    api.SetSourceResolution(PIXELS_PER_INCH);
    if (api.Recognize(null) !== 0) throw new Error("the picture could not be divided into lines");
    const results = api.GetIterator();
    const lines = linesFrom(results);
    this.core.destroy(results);
    api.Clear();
    if (languages.includes("jpn")) {
      // The model was trained on fonts that, as in Shift JIS, show a yen sign for the backslash.
      for (const word of lines.flatMap(({ words }) => words)) word.text = word.text.replace(/\\(?=\d|$)/g, "¥");
    }
    return lines;
  }
}
