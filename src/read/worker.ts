import { Failure, messageOf } from "../base/failure.ts";
import { answer, loadEngine, type Request } from "./operations.ts";

export type Reply = { value: unknown } | { message: string; hint?: string };

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;

async function reply(request: Request): Promise<void> {
  try {
    scope.postMessage({ value: await answer(request) } satisfies Reply);
  } catch (error) {
    scope.postMessage({ message: messageOf(error), hint: error instanceof Failure ? error.hint : undefined });
  }
}

// Replies carry no id: they go out in the order of the requests.
let queue = Promise.resolve();
scope.onmessage = ({ data }) => queue = queue.then(() => reply(data));
// Messages sent before the handler was set would be lost, so the other side waits for this one.
scope.postMessage("ready");
// A failure to load is reported with the first request.
loadEngine().catch(() => {});
