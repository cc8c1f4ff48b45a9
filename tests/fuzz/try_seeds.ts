// `try_seeds.ts FIRST COUNT TARGET...` prints a line of JSON before and after each input.
import { Failure } from "../../src/base/failure.ts";
import { checkMessage } from "./calls.ts";
import { damageBy } from "./mutations.ts";
import { TARGETS } from "./targets.ts";

// A library's chatter is no message of ours, so it goes where the campaign will see it.
console.warn = console.error = console.log;

async function outcomeOf(use) {
  try {
    await use();
    return "read";
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    checkMessage(error.message);
    return "refused";
  }
}

const [first, count, ...names] = Deno.args;
for (const target of names) {
  for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
    const random = damageBy(seed), input = await TARGETS[target].make(random);
    console.log(JSON.stringify({ target, seed }));
    const result = await outcomeOf(() => TARGETS[target].use(input, random)).then(
      (outcome) => ({ outcome }),
      (error) => ({ outcome: "fault", fault: String(error?.stack ?? error) }),
    );
    console.log(JSON.stringify({ target, seed, ...result }));
  }
}
Deno.exit();
