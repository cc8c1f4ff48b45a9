import { Failure, quote } from "../base/failure.ts";
import { basename } from "../base/path.ts";
import { readAsset } from "../host/assets.ts";
import { listFiles, readFile } from "../host/files.ts";

export interface Languages {
  /** The sets to try on each picture, likeliest first. */
  choices: string[][];
  /** The traineddata of each language, and of its vertical writing where there is any. */
  models: Map<string, Uint8Array>;
}

const BUILT_IN = ["eng", "jpn", "jpn_vert"];
const UNLESS_TOLD = [["eng"], ["jpn", "eng"]];

export function verticalOf(language: string): string {
  return `${language}_vert`;
}

/** `given` is Tesseract's names, such as "deu+eng". A file in one of the folders comes before a built-in language. */
export function loadLanguages(given: string | undefined, folders: readonly string[]): Languages {
  const sources = new Map(BUILT_IN.map((name) => [name, (): Uint8Array => readAsset(`ocr/${name}.traineddata.gz`)]));
  for (const path of folders.flatMap(listFiles).reverse()) {
    const name = /^(\w+)\.traineddata(\.gz)?$/.exec(basename(path))?.[1];
    if (name) sources.set(name, () => readFile(path));
  }
  const known = [...sources.keys()];
  const named = (given ?? "").split(/[\s+,]+/).filter(Boolean).map((name) => {
    const found = known.find((each) => each.toLowerCase() === name.toLowerCase());
    if (found) return found;
    throw new Failure(
      `there is no OCR data for the language ${quote(name)}; there is for ${known.sort().join(", ")}`,
      "get NAME.traineddata, such as deu for German, from github.com/tesseract-ocr/tessdata_fast, and name its folder " +
        "in ocr_dirs or NEXTPDF_MCP_OCR_DIRS",
    );
  });
  const choices = named.length > 0 ? [[...new Set(named)]] : UNLESS_TOLD;
  const needed = new Set(
    choices.flat().flatMap((name) => [name, verticalOf(name)]).filter((name) => sources.has(name)),
  );
  return { choices, models: new Map([...needed].map((name) => [name, sources.get(name)!()])) };
}
