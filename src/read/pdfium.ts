import { init, type Methods } from "@embedpdf/pdfium";
import { utf8 } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { readAsset } from "../host/assets.ts";
import type { Box, Matrix } from "../model/box.ts";
import type { Guards } from "./guards.ts";
import { serveFonts } from "./substitute_fonts.ts";

type Exports = Record<keyof Methods | "malloc" | "free", (...args: number[]) => number>;

/** PDFium's way to return data of unknown length: it fills a buffer if that is large enough, and gives the length. */
type Getter = (buffer: number, capacity: number) => number;

const SCRATCH_BYTES = 64;
const UTF16 = new TextDecoder("utf-16le");
const UTF8 = new TextDecoder();

/** The C interface, called without the package's checked wrappers, which cost more than most calls do. */
export class Pdfium {
  /** Room for the output parameters of one call. */
  readonly out: number;
  readonly #names = new Map<string, number>();
  #view!: DataView;
  /** Empty once its buffer is detached, which is the quickest way to tell. */
  #bytes = new Uint8Array();

  constructor(readonly api: Exports, readonly memory: WebAssembly.Memory, readonly guards: Guards) {
    this.out = this.allocate(SCRATCH_BYTES);
  }

  static async load(guards: Guards): Promise<Pdfium> {
    const silent = (): void => {};
    const code = new WebAssembly.Module(readAsset("pdfium.wasm"));
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => unknown,
    ): unknown => receive(new WebAssembly.Instance(code, guards.wrap(imports)));
    const module = await init({ instantiateWasm, print: silent, printErr: silent });
    const exports = module.pdfium.wasmExports as Exports & { memory: WebAssembly.Memory };
    const pdfium = new Pdfium(exports, exports.memory, guards);
    pdfium.api.PDFiumExt_Init();
    serveFonts(pdfium, module.pdfium.addFunction);
    return pdfium;
  }

  /** The heap. Ask again after each call, since a heap that grows leaves its old buffer detached. */
  get view(): DataView {
    if (this.#bytes.length === 0) {
      this.#bytes = this.heap(0, 1);
      this.#view = new DataView(this.memory.buffer);
    }
    return this.#view;
  }

  outFloat(index: number): number {
    return this.view.getFloat32(this.out + 4 * index, true);
  }

  /** An FS_RECTF, or four floats in its order. */
  outRect(): Box {
    return { left: this.outFloat(0), top: this.outFloat(1), right: this.outFloat(2), bottom: this.outFloat(3) };
  }

  outMatrix(): Matrix {
    return [this.outFloat(0), this.outFloat(1), this.outFloat(2), this.outFloat(3), this.outFloat(4), this.outFloat(5)];
  }

  outInt(): number {
    return this.view.getInt32(this.out, true);
  }

  allocate(length: number): number {
    const pointer = this.api.malloc(Math.max(length, 1));
    if (!pointer) throw new Failure("the PDF needs more memory than the reading engine has");
    return pointer;
  }

  heap(pointer: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer as ArrayBuffer, pointer, length);
  }

  /** The caller frees the copy. */
  copyIn(bytes: Uint8Array): number {
    const pointer = this.allocate(bytes.length);
    this.heap(pointer, bytes.length).set(bytes);
    return pointer;
  }

  /** A C string that is kept for good, so only for the program's own constants. */
  name(text: string): number {
    if (!this.#names.has(text)) this.#names.set(text, this.copyIn(utf8(`${text}\0`)));
    return this.#names.get(text)!;
  }

  bytes(get: Getter): Uint8Array<ArrayBuffer> {
    const length = get(0, 0);
    if (length <= 0) return new Uint8Array();
    const pointer = this.allocate(length);
    get(pointer, length);
    const bytes = this.heap(pointer, length).slice();
    this.api.free(pointer);
    return bytes;
  }

  wideText(get: Getter): string {
    return UTF16.decode(this.bytes(get).subarray(0, -2));
  }

  narrowText(get: Getter): string {
    return UTF8.decode(this.bytes(get).subarray(0, -1));
  }

  /** Adapts the functions that report success and put the length in a last parameter. */
  sized(get: (buffer: number, capacity: number, length: number) => number): Getter {
    return (buffer, capacity) => get(buffer, capacity, this.out) ? this.outInt() : 0;
  }
}
