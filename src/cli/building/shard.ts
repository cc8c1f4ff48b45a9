import { Failure, quote } from "../../base/failure.ts";

/** `2/4` is the second of every four records. */
export function shardOf(text = "1/1"): (index: number) => boolean {
  const [, own, count] = text.match(/^\s*(\d+)\s*\/\s*(\d+)\s*$/)?.map(Number) ?? [];
  if (!(own >= 1 && own <= count)) {
    throw new Failure(`--shard is ${quote(text)}`, "write I/N with I from 1 to N, such as 2/4");
  }
  return (index) => index % count === own - 1;
}
