// `deno task fuzz [--first SEED] [--count N] [--patience SECONDS] [TARGET...]`. Inputs that show a fault go to dist/fuzz.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../support/program.ts";
import { campaign } from "./campaign.ts";
import { damageBy } from "./mutations.ts";
import { TARGETS } from "./targets.ts";

const number = (value) => ({ type: "string", default: String(value) });
const { values, positionals } = parseArgs({
  args: Deno.args,
  options: { first: number(1), count: number(2000), patience: number(30) },
  allowPositionals: true,
});
const targets = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const unknown = targets.find((target) => !(target in TARGETS));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(TARGETS).join(", ")}`);

async function keepInput(target, seed) {
  const path = join(ROOT, "dist/fuzz", `${target}-${seed}`), input = await TARGETS[target].make(damageBy(seed));
  Deno.mkdirSync(join(path, ".."), { recursive: true });
  Deno.writeFileSync(path, typeof input === "string" ? new TextEncoder().encode(input) : input);
}

const counts = Object.fromEntries(targets.map((target) => [target, { read: 0, refused: 0, fault: 0 }]));
const reports = campaign(targets, ...[values.first, values.count, values.patience].map(Number));
for await (const { target, seed, outcome, fault } of reports) {
  counts[target][outcome]++;
  if (outcome !== "fault") continue;
  console.log(`${target} --first ${seed} --count 1: ${fault.split("\n").slice(0, 6).join("\n").slice(0, 1000)}\n`);
  await keepInput(target, seed);
}
console.table(counts);
Deno.exit(Object.values(counts).some(({ fault }) => fault > 0) ? 1 : 0);
