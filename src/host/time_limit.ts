import { Script } from "node:vm";

const WORK = "nextpdf.timedWork";
const runWork = new Script(`globalThis[Symbol.for("${WORK}")]()`);

export class OutOfTime extends Error {}

/**
 * Stops synchronous work, even a loop inside wasm, which ending its worker would leave running.
 * Work that is stopped runs none of its `finally` blocks.
 */
export function withTimeLimit<T>(seconds: number, work: () => T): T {
  Reflect.set(globalThis, Symbol.for(WORK), work);
  try {
    return runWork.runInThisContext({ timeout: Math.ceil(seconds * 1000), displayErrors: false });
  } catch (error) {
    throw (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new OutOfTime() : error;
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(WORK));
  }
}
