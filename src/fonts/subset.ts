import { lazy } from "../base/lazy.ts";
import { readAsset } from "../host/assets.ts";
import { loadFace, type Variations, type WasmExports } from "./harfbuzz.ts";
import { tagNumber } from "./sfnt.ts";

const NO_HINTING = 0x1;
const RETAIN_GLYPH_IDS = 0x2;
/** So that the box for a missing character is seen. */
const NOTDEF_OUTLINE = 0x40;
const NO_LAYOUT_CLOSURE = 0x200;
/** PDF has no place for the CFF2 table of a variable font. */
const DOWNGRADE_CFF2 = 0x4000;
/** Makes a CID-keyed CFF font's CIDs equal its glyph ids; MuPDF draws the wrong glyphs without it. */
const IDENTITY_CHARSET = 0x8000;
const DROPPED_TABLES_SET = 3;
/** Shaping is over by now, and a PDF draws outlines only. */
const DROPPED_TABLES = ["GSUB", "GPOS", "GDEF", "BASE", "MATH", "STAT", "COLR", "CPAL", "gasp", "vhea", "vmtx", "VORG"];

const subsetter = lazy(() => {
  const hb = new WebAssembly.Instance(new WebAssembly.Module(readAsset("harfbuzz-subset.wasm"))).exports as WasmExports;
  hb._initialize();
  return hb;
});

/** A font file with only these glyphs, which keep their ids. Undefined where HarfBuzz cannot make one. */
export function subset(bytes: Uint8Array, variations: Variations, glyphs: Iterable<number>): Uint8Array | undefined {
  const hb = subsetter();
  const { address, face } = loadFace(hb, bytes);
  const input = hb.hb_subset_input_create_or_fail();
  hb.hb_subset_input_set_flags(
    input,
    NO_HINTING | RETAIN_GLYPH_IDS | NOTDEF_OUTLINE | NO_LAYOUT_CLOSURE | DOWNGRADE_CFF2 | IDENTITY_CHARSET,
  );
  for (const glyph of glyphs) hb.hb_set_add(hb.hb_subset_input_glyph_set(input), glyph);
  for (const table of DROPPED_TABLES) {
    hb.hb_set_add(hb.hb_subset_input_set(input, DROPPED_TABLES_SET), tagNumber(table));
  }
  hb.hb_subset_input_pin_all_axes_to_default(input, face);
  for (const [tag, value] of variations) hb.hb_subset_input_pin_axis_location(input, face, tagNumber(tag), value);

  const smaller = hb.hb_subset_or_fail(face, input);
  let file: Uint8Array | undefined;
  if (smaller) {
    const blob = hb.hb_face_reference_blob(smaller);
    const [start, length] = [hb.hb_blob_get_data(blob, 0), hb.hb_blob_get_length(blob)];
    if (length) file = new Uint8Array(hb.memory.buffer, start, length).slice();
    hb.hb_blob_destroy(blob);
    hb.hb_face_destroy(smaller);
  }
  hb.hb_subset_input_destroy(input);
  hb.hb_face_destroy(face);
  hb.free(address);
  return file;
}
