// A glyph's outline, which HarfBuzz gives only through callbacks in its own table of functions.
import type { Path } from "../model/frame.ts";
import type { WasmExports } from "./harfbuzz.ts";

const [I32, F32, FUNCTION_TYPE] = [0x7f, 0x7d, 0x60];
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, import: 2, export: 7 };

/** The outlines are in font units, with y upwards. HarfBuzz turns quadratic curves into cubic ones. */
export function outlineReader(hb: WasmExports): (font: number, glyph: number) => Path {
  const table = hb.__indirect_function_table as unknown as WebAssembly.Table;
  const callbacks = hb.hb_draw_funcs_create();
  let path: Path = [];
  for (
    const [name, verb, count] of [["move_to", "M", 2], ["line_to", "L", 2], ["cubic_to", "C", 6], [
      "close_path",
      "Z",
      0,
    ]] as const
  ) {
    const slot = table.grow(1);
    table.set(slot, callable(count, (...args) => path.push([verb, ...args.slice(3, -1)] as Path[0])));
    hb[`hb_draw_funcs_set_${name}_func`](callbacks, slot, 0, 0);
  }
  return (font, glyph) => {
    path = [];
    hb.hb_font_draw_glyph(font, glyph, callbacks, 0);
    return path;
  };
}

/** A table holds only wasm's own functions, so this one passes through a module that imports it and exports it again. */
function callable(coordinates: number, f: (...args: number[]) => void): () => void {
  const parameters = [I32, I32, I32, ...Array(coordinates).fill(F32), I32];
  const section = (id: number, entry: number[]): number[] => [id, entry.length + 1, 1, ...entry];
  const name = [1, "f".charCodeAt(0)];
  const bytes = Uint8Array.from([
    ...HEADER,
    ...section(SECTIONS.type, [FUNCTION_TYPE, parameters.length, ...parameters, 0]),
    ...section(SECTIONS.import, [...name, ...name, 0, 0]),
    ...section(SECTIONS.export, [...name, 0, 0]),
  ]);
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { f: { f } }).exports.f as () => void;
}
