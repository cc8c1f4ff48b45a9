import { Failure } from "../base/failure.ts";
import type { Draft } from "../model/draft.ts";

export function writeDocument(_draft: Draft, _date: Date): Promise<Uint8Array> {
  throw new Failure("drafts cannot be written yet");
}
