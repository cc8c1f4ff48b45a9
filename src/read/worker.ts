import { Failure, messageOf, PasswordFailure } from "../base/failure.ts";
import { answer, guards, isEngineLoaded, loadEngine, type Request } from "./operations.ts";

export type Reply =
  & ({ value: unknown } | { message: string; hint?: string; password: boolean })
  /** The engine was dropped, and only ending this worker gives its memory back at once. */
  & { spent: boolean };

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;

async function reply(request: Request): Promise<void> {
  const outcome = await answer(request).then((value) => ({ value }), (error) => ({
    message: messageOf(error),
    hint: error instanceof Failure ? error.hint : undefined,
    password: error instanceof PasswordFailure,
  }));
  scope.postMessage({ ...outcome, spent: !isEngineLoaded() } satisfies Reply);
}

// Replies carry no id: they go out in the order of the requests.
let queue = Promise.resolve();
scope.onmessage = ({ data }) => queue = queue.then(() => reply(data));
guards.cancelled = new Int32Array(new SharedArrayBuffer(4));
// Messages sent before the handler was set would be lost, so the other side waits for this one.
scope.postMessage(guards.cancelled);
// A failure to load is reported with the first request.
loadEngine().catch(() => {});
