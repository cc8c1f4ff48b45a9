import { LIMITS } from "../base/limits.ts";

/** Room for a stream as large as may be inflated, which PDFium holds twice over while it joins the pieces. */
const WORKING_BYTES = 2 * LIMITS.inflatedBytes + 64 * 1024 * 1024;

/** Thrown through PDFium's frames, which leaves its heap unusable. */
export class OutOfRoom extends Error {}

/** Watches the calls that PDFium makes to the outside, the only moments at which it can be made to stop. */
export class Guards {
  /** Shared with the thread that may cancel: anything but 0 means stop. */
  cancelled: Int32Array = new Int32Array(1);
  #extraBytes = 0;

  /** Makes room for something that is known to be large and within the limits. */
  allow(bytes: number): void {
    this.#extraBytes = Math.max(this.#extraBytes, bytes);
  }

  wrap({ env, ...rest }: WebAssembly.Imports): WebAssembly.Imports {
    const { emscripten_resize_heap: resize, _emscripten_memcpy_js: copy } = env as Record<
      string,
      (...args: number[]) => number
    >;
    const guarded = {
      emscripten_resize_heap: (bytes: number): number => {
        if (bytes >>> 0 > WORKING_BYTES + this.#extraBytes) throw new OutOfRoom();
        return resize(bytes);
      },
      _emscripten_memcpy_js: (to: number, from: number, length: number): number => {
        if (Atomics.load(this.cancelled, 0) !== 0) throw new Error("cancelled");
        return copy(to, from, length);
      },
    };
    return { ...rest, env: { ...env, ...guarded } };
  }
}
