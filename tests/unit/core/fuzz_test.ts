import assert from "node:assert/strict";
import { campaign } from "../../fuzz/campaign.ts";
import { TARGETS } from "../../fuzz/targets.ts";

const [SEEDS, PATIENCE] = [6, 120];

Deno.test("damaged input of every kind is read, or refused with a message of ours", async () => {
  const targets = Object.keys(TARGETS), reports = await Array.fromAsync(campaign(targets, 0, SEEDS, PATIENCE));
  assert.deepEqual(reports.filter(({ outcome }) => outcome === "fault"), []);
  assert.equal(reports.length, SEEDS * targets.length);
  // A target that refuses everything has a sample that no longer gets past the first check.
  const read = new Set(reports.filter(({ outcome }) => outcome === "read").map(({ target }) => target));
  assert.deepEqual([...read], targets);
});
