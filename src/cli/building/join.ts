import { Failure, messageOf } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { Builder } from "../../compose/build.ts";
import { labelsOf } from "../../compose/labels.ts";
import { nameOf } from "../../compose/plan.ts";
import { plannerOf } from "../../compose/planner.ts";
import { linesOf } from "../../template/groups.ts";
import type { Invocation } from "../invocation.ts";
import { note, warn } from "../messages.ts";
import { progressBar } from "../progress.ts";
import { recordsOf } from "./data.ts";
import type { Recipe } from "./each_thread.ts";
import { shardOf } from "./shard.ts";

/** One PDF of all the records. Every bad one is named, and then nothing is written: a gap would go unseen in print. */
export async function createJoined(
  cli: Invocation,
  { input, flags, protection }: Recipe,
  shared: object,
): Promise<void> {
  const [source, output, inShard] = [nameOf(cli.value("each")!), cli.outputPath(), shardOf(cli.value("shard"))];
  if (/\{\{|\{%/.test(output)) throw new Failure("with --join, -o names one file, and is no template");
  const planFor = plannerOf(input, flags, (path) => cli.readText(path));
  const records = linesOf(await recordsOf(cli), source, warn);
  const labels = labelsOf(records);
  const own = [...records.entries()].filter(([at]) => inShard(at));
  if (own.length === 0) throw new Failure(`this shard has none of the ${plural(records.length, "record")}`);

  const builder = new Builder(await cli.executor());
  const progress = progressBar();
  let failed = 0;
  for (const [done, [at, { place, data }]] of own.entries()) {
    const known = builder.warnings.size;
    const problem = await planFor({ record_number: at + 1, ...shared, ...data })
      .then((plan) => builder.add(plan, labels[at])).catch(messageOf);
    const fresh = [...builder.warnings].slice(known);
    if (problem || fresh.length) progress.clear();
    for (const warning of fresh) warn(`${source}, ${place}: ${warning}`);
    if (problem) note(`nextpdf: ${source}, ${place}: ${problem}`);
    failed += Number(!!problem);
    progress.update(done + 1, own.length);
  }
  progress.clear();
  if (failed) throw new Failure(`${failed} of ${plural(own.length, "record")} failed; nothing was written`);

  const known = builder.warnings.size;
  const result = await builder.write(output, protection);
  result.warnings.slice(known).forEach(warn);
  await cli.reportWritten(
    { ...result, data: { ...result.data, records: own.length } },
    `Wrote ${output} (${plural(own.length, "record")}, ${plural(result.data!.page_count as number, "page")})`,
  );
}
