import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { readAsset } from "../host/assets.ts";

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
/** Both hb_glyph_info_t and hb_glyph_position_t are five 32-bit fields. */
const FIELDS = 5;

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

/** Copies a font file into a module's memory and gives its address, and a face that refers to it. */
export function loadFace(wasm: WasmExports, bytes: Uint8Array, index: number): { address: number; face: number } {
  const address = wasm.malloc(bytes.length);
  if (!address) throw new Failure(`a font of ${Math.round(bytes.length / 1e6)} MB is too large`, "use a smaller one");
  new Uint8Array(wasm.memory.buffer).set(bytes, address);
  const blob = wasm.hb_blob_create(address, bytes.length, WRITABLE_MEMORY, 0, 0);
  const face = wasm.hb_face_create(blob, index);
  wasm.hb_blob_destroy(blob);
  return { address, face };
}

/** A font that HarfBuzz holds for the life of the process. */
export class ShapingFont {
  readonly unitsPerEm: number;
  #font: number;
  #address: number;
  #length: number;

  constructor(bytes: Uint8Array, index: number) {
    const { hb } = harfbuzz();
    const { address, face } = loadFace(hb, bytes, index);
    [this.#address, this.#length] = [address, bytes.length];
    this.#font = hb.hb_font_create(face);
    this.unitsPerEm = hb.hb_face_get_upem(face);
  }

  /** The font file. The view lasts only until the next call into HarfBuzz. */
  get bytes(): Uint8Array {
    return new Uint8Array(harfbuzz().hb.memory.buffer, this.#address, this.#length);
  }

  covers(codePoint: number): boolean {
    const { hb, scratch } = harfbuzz();
    return hb.hb_font_get_nominal_glyph(this.#font, codePoint, scratch) !== 0;
  }

  advance(glyph: number): number {
    return harfbuzz().hb.hb_font_get_glyph_h_advance(this.#font, glyph);
  }

  /** From left to right, whatever the direction. */
  shape(text: string, rightToLeft: boolean): RawGlyph[] {
    const { hb, buffer } = harfbuzz();
    const address = hb.malloc(2 * text.length + 2);
    const units = new Uint16Array(hb.memory.buffer, address, text.length);
    for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
    hb.hb_buffer_clear_contents(buffer);
    hb.hb_buffer_set_cluster_level(buffer, MONOTONE_CHARACTERS);
    hb.hb_buffer_add_utf16(buffer, address, text.length, 0, text.length);
    hb.free(address);
    hb.hb_buffer_set_direction(buffer, rightToLeft ? DIRECTIONS.rightToLeft : DIRECTIONS.leftToRight);
    hb.hb_buffer_guess_segment_properties(buffer);
    hb.hb_shape(this.#font, buffer, 0, 0);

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
