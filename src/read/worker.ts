import { Failure, messageOf, PasswordFailure } from "../base/failure.ts";
import { answer, loadEngine, type Request } from "./operations.ts";

export type Reply = { value: unknown } | { message: string; hint?: string; password: boolean };

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;

async function reply(request: Request): Promise<void> {
  try {
    scope.postMessage({ value: await answer(request) } satisfies Reply);
  } catch (error) {
    const hint = error instanceof Failure ? error.hint : undefined;
    scope.postMessage({ message: messageOf(error), hint, password: error instanceof PasswordFailure } satisfies Reply);
  }
}

// Replies carry no id: they go out in the order of the requests.
let queue = Promise.resolve();
scope.onmessage = ({ data }) => queue = queue.then(() => reply(data));
// Messages sent before the handler was set would be lost, so the other side waits for this one.
scope.postMessage("ready");
// A failure to load is reported with the first request.
loadEngine().catch(() => {});
