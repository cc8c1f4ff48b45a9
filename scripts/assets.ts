// Copies the single files that the program reads on demand out of their packages, into assets/.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PATTERNS } from "../src/fonts/hyphenation_patterns.ts";
import { standardMetricsFiles } from "./standard_metrics.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const REGULAR = { Regular: "400Regular" };
const UPRIGHT = { ...REGULAR, Bold: "700Bold" };
const ALL_STYLES = { ...UPRIGHT, Italic: "400Regular_Italic", BoldItalic: "700Bold_Italic" };

function fonts(from: string, family: string, styles: Record<string, string>): [string, string][] {
  return Object.entries(styles).map(([style, folder]) => [
    `fonts/${family}-${style}.ttf`,
    `@expo-google-fonts/${from}/${folder}/${family}_${folder}.ttf`,
  ]);
}

function language(name: string): [string, string] {
  return [`ocr/${name}.traineddata.gz`, `@tesseract.js-data/${name}/4.0.0_best_int/${name}.traineddata.gz`];
}

/** Asset name, and its path under node_modules. */
const ASSET_FILES: [string, string][] = [
  ["pdfium.wasm", "@embedpdf/pdfium/dist/pdfium.wasm"],
  ["harfbuzz.wasm", "harfbuzzjs/dist/harfbuzz.wasm"],
  ["harfbuzz-subset.wasm", "harfbuzzjs/dist/harfbuzz-subset.wasm"],
  ["brotli.wasm", "brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"],
  ["jpeg.wasm", "@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm"],
  ["webp.wasm", "@jsquash/webp/codec/dec/webp_dec.wasm"],
  ["ocr/tesseract.wasm", "tesseract.js-core/tesseract-core-relaxedsimd-lstm.wasm"],
  ...["eng", "jpn", "jpn_vert"].map(language),
  ...PATTERNS.map((name): [string, string] => [`hyphens/${name}.wasm`, `hyphenopoly/patterns/${name}.wasm`]),
  ...fonts("arimo", "Arimo", ALL_STYLES),
  ...fonts("tinos", "Tinos", ALL_STYLES),
  ...fonts("cousine", "Cousine", ALL_STYLES),
  ...fonts("noto-sans-jp", "NotoSansJP", UPRIGHT),
  ...fonts("noto-sans-sc", "NotoSansSC", UPRIGHT),
  ...fonts("noto-sans-tc", "NotoSansTC", UPRIGHT),
  ...fonts("noto-sans-kr", "NotoSansKR", UPRIGHT),
  ...fonts("noto-sans-arabic", "NotoSansArabic", UPRIGHT),
  ...fonts("noto-sans-devanagari", "NotoSansDevanagari", UPRIGHT),
  ...fonts("noto-sans-thai", "NotoSansThai", UPRIGHT),
  ...fonts("noto-sans-symbols", "NotoSansSymbols", UPRIGHT),
  ...fonts("noto-sans-symbols-2", "NotoSansSymbols2", REGULAR),
  ...fonts("noto-sans-math", "NotoSansMath", REGULAR),
  ...fonts("noto-emoji", "NotoEmoji", UPRIGHT),
];

export function copyAssets(folder: string): void {
  for (const inner of ["fonts", "hyphens", "ocr"]) Deno.mkdirSync(join(folder, inner), { recursive: true });
  for (const [name, source] of ASSET_FILES) Deno.copyFileSync(join(ROOT, "node_modules", source), join(folder, name));
  for (const [name, data] of standardMetricsFiles()) Deno.writeTextFileSync(join(folder, name), JSON.stringify(data));
  Deno.copyFileSync(join(ROOT, "proto/nextpdf/v1/nextpdf.proto"), join(folder, "nextpdf.proto"));
}

if (import.meta.main) copyAssets(join(ROOT, "assets"));
