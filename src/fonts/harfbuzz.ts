import { latin1Bytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { readAsset } from "../host/assets.ts";
import type { Path } from "../model/frame.ts";
import { outlineReader } from "./outlines.ts";
import { tagNumber } from "./sfnt.ts";

export type WasmExports = Record<string, (...args: number[]) => number> & { memory: WebAssembly.Memory };

/** In font units. `cluster` is an offset into the text. */
export interface RawGlyph {
  id: number;
  cluster: number;
  advance: number;
  dx: number;
  dy: number;
}

const WASM_PAGE = 65536;
const WRITABLE_MEMORY = 2;
const DIRECTIONS = { leftToRight: 4, rightToLeft: 5 };
/** A mark stays a cluster of its own unless shaping merges it, so that more glyphs map to exactly one character. */
const MONOTONE_CHARACTERS = 1;
const MONOTONE_GRAPHEMES = 0;
/** Both hb_glyph_info_t and hb_glyph_position_t are five 32-bit fields. */
const FIELDS = 5;
/** hb_feature_t is a tag, a value, and the first and last cluster that it applies to. */
const FEATURE_FIELDS = 4;

const harfbuzz = lazy(() => {
  const unused = (): number => 0;
  const abort = (): never => {
    throw new Failure("HarfBuzz could not shape this text with this font");
  };
  const grow = (wanted: number): boolean =>
    hb.memory.grow(Math.ceil(((wanted >>> 0) - hb.memory.buffer.byteLength) / WASM_PAGE)) >= 0;
  const hb: WasmExports = new WebAssembly.Instance(new WebAssembly.Module(readAsset("harfbuzz.wasm")), {
    wasi_snapshot_preview1: { proc_exit: abort },
    env: {
      _abort_js: abort,
      _emscripten_runtime_keepalive_clear: unused,
      _setitimer_js: unused,
      emscripten_resize_heap: grow,
    },
  }).exports as WasmExports;
  hb.__wasm_call_ctors();
  return { hb, buffer: hb.hb_buffer_create(), scratch: hb.malloc(4) };
});

const readOutline = lazy(() => outlineReader(harfbuzz().hb));

/** Copies into a module's memory. The caller frees the address. */
function copyInto(wasm: WasmExports, data: ArrayBufferView): number {
  const address = wasm.malloc(data.byteLength + 1);
  if (!address) throw new Failure("HarfBuzz has no memory left for this font", "use fewer or smaller fonts");
  new Uint8Array(wasm.memory.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
  return address;
}

/** Copies a font file into a module's memory and gives its address, and a face that refers to it. */
export function loadFace(wasm: WasmExports, bytes: Uint8Array): { address: number; face: number } {
  const address = copyInto(wasm, bytes);
  const blob = wasm.hb_blob_create(address, bytes.length, WRITABLE_MEMORY, 0, 0);
  const face = wasm.hb_face_create(blob, 0);
  wasm.hb_blob_destroy(blob);
  return { address, face };
}

/** A server sees many documents' fonts come and go. */
const unreachable = new FinalizationRegistry<() => void>((free) => free());

function freeWith(owner: object, destroy: string, pointer: number): void {
  unreachable.register(owner, () => harfbuzz().hb[destroy](pointer));
}

/** A font file in HarfBuzz's memory. */
export class ShapingFace {
  readonly unitsPerEm: number;
  readonly pointer: number;
  #address: number;
  #length: number;

  constructor(bytes: Uint8Array) {
    const { hb } = harfbuzz();
    ({ address: this.#address, face: this.pointer } = loadFace(hb, bytes));
    this.#length = bytes.length;
    this.unitsPerEm = hb.hb_face_get_upem(this.pointer);
    freeWith(this, "hb_face_destroy", this.pointer);
    freeWith(this, "free", this.#address);
  }

  /** The view lasts only until the next call into HarfBuzz. */
  get bytes(): Uint8Array {
    return new Uint8Array(harfbuzz().hb.memory.buffer, this.#address, this.#length);
  }
}

/** A value for each axis of a variable font. */
export type Variations = [tag: string, value: number][];

/** A face at one point of its axes. */
export class ShapingFont {
  #font: number;

  constructor(readonly face: ShapingFace, variations: Variations = []) {
    const { hb } = harfbuzz();
    this.#font = hb.hb_font_create(face.pointer);
    freeWith(this, "hb_font_destroy", this.#font);
    if (!variations.length) return;
    const records = new DataView(new ArrayBuffer(8 * variations.length));
    for (const [at, [tag, value]] of variations.entries()) {
      records.setInt32(8 * at, tagNumber(tag), true);
      records.setFloat32(8 * at + 4, value, true);
    }
    const address = copyInto(hb, records);
    hb.hb_font_set_variations(this.#font, address, variations.length);
    hb.free(address);
  }

  /** In ems, by its tag in the MVAR table. HarfBuzz chooses between the font's tables as browsers do. */
  metric(tag: string): number {
    const { hb, scratch } = harfbuzz();
    hb.hb_ot_metrics_get_position_with_fallback(this.#font, tagNumber(tag), scratch);
    return new Int32Array(hb.memory.buffer, scratch, 1)[0] / this.face.unitsPerEm;
  }

  covers(codePoint: number): boolean {
    const { hb, scratch } = harfbuzz();
    return hb.hb_font_get_nominal_glyph(this.#font, codePoint, scratch) !== 0;
  }

  advance(glyph: number): number {
    return harfbuzz().hb.hb_font_get_glyph_h_advance(this.#font, glyph);
  }

  outline(glyph: number): Path {
    return readOutline()(this.#font, glyph);
  }

  /** From left to right, whatever the direction. `features` is as in `smcp=1,language=tr,clusters=graphemes`. */
  shape(text: string, rightToLeft: boolean, features: string): RawGlyph[] {
    const { hb, buffer } = harfbuzz();
    const address = hb.malloc(2 * text.length + 2);
    const units = new Uint16Array(hb.memory.buffer, address, text.length);
    for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
    hb.hb_buffer_clear_contents(buffer);
    hb.hb_buffer_set_cluster_level(buffer, MONOTONE_CHARACTERS);
    hb.hb_buffer_add_utf16(buffer, address, text.length, 0, text.length);
    hb.free(address);
    hb.hb_buffer_set_direction(buffer, rightToLeft ? DIRECTIONS.rightToLeft : DIRECTIONS.leftToRight);
    const settings: number[] = [];
    for (const [name, value] of features ? features.split(",").map((setting) => setting.split("=")) : []) {
      if (name === "language") setLanguage(value);
      else if (name === "clusters") hb.hb_buffer_set_cluster_level(buffer, MONOTONE_GRAPHEMES);
      else settings.push(tagNumber(name), Number(value), 0, -1);
    }
    hb.hb_buffer_guess_segment_properties(buffer);
    const list = settings.length && copyInto(hb, Int32Array.from(settings));
    hb.hb_shape(this.#font, buffer, list, settings.length / FEATURE_FIELDS);
    if (list) hb.free(list);

    const count = hb.hb_buffer_get_length(buffer);
    const [infos, positions] = [hb.hb_buffer_get_glyph_infos(buffer, 0), hb.hb_buffer_get_glyph_positions(buffer, 0)]
      .map((start) => new Int32Array(hb.memory.buffer, start, FIELDS * count));
    const glyphs: RawGlyph[] = [];
    for (let at = 0; at < infos.length; at += FIELDS) {
      glyphs.push(
        { id: infos[at], cluster: infos[at + 2], advance: positions[at], dx: positions[at + 2], dy: positions[at + 3] },
      );
    }
    return glyphs;
  }
}

function setLanguage(language: string): void {
  const { hb, buffer } = harfbuzz();
  const address = copyInto(hb, latin1Bytes(language));
  hb.hb_buffer_set_language(buffer, hb.hb_language_from_string(address, language.length));
  hb.free(address);
}
