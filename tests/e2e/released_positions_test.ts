// The house look sets every line where release 0.1.0 did. With --record, writes down what the program does.
import assert from "node:assert/strict";
import { join } from "node:path";
import { LAYOUTS } from "../released/layouts.ts";
import { ROOT } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { Session } from "../support/session.ts";

const RECORD = join(ROOT, "tests/released/positions.json");
/** In millimetres: how far anything may move, and the gap that parts two stretches of one line. */
const [TOLERANCE, GAP] = [0.06, 3];

/** Stretches of text as page, baseline, left, right, size and first letters, whatever the order in which they are drawn. */
function stretchesOf({ items }) {
  const stretches = [];
  const line = ({ y }) => Math.round(y * 50);
  for (const item of items.toSorted((a, b) => a.page - b.page || line(a) - line(b) || a.x - b.x)) {
    const last = stretches.at(-1);
    if (last?.page !== item.page || Math.abs(last.y - item.y) > 0.02 || item.x - last.right > GAP) {
      stretches.push({ ...item });
    } else Object.assign(last, { right: item.right, text: last.text + item.text });
  }
  return stretches.map(({ page, y, x, right, size, text }) => [
    ...[page, y, x, right, size].map((value) => Number(value.toFixed(2))),
    text.replace(/\s/g, "").slice(0, 12),
  ]);
}

async function observe(server, [settings, calls]) {
  const { document_id } = await server.ok("create_pdf", settings);
  const cursors = [];
  for (const [tool, args] of calls) {
    const { position } = await server.ok(tool, { document_id, ...args }) ?? {};
    if (position) cursors.push([position.page, position.y, "cursor"]);
  }
  return [...stretchesOf(await readBack(await server.bytesOf(document_id))), ...cursors];
}

const isNear = (a, b, leeway = TOLERANCE) =>
  a.length === b.length && a.every((value, at) => value === b[at] || Math.abs(value - b[at]) <= leeway);

Deno.test("documents keep the positions that release 0.1.0 gave them", async (test) => {
  await using server = await Session.start();
  const observed = {};
  for (const [name, layout] of Object.entries(LAYOUTS)) observed[name] = await observe(server, layout);
  if (Deno.args.includes("--record")) {
    Deno.writeTextFileSync(RECORD, `${JSON.stringify(observed).replace(/(\]\]?,|:\[)(?=["[])/g, "$1\n")}\n`);
  }
  const recorded = JSON.parse(Deno.readTextFileSync(RECORD));
  for (const name of Object.keys(LAYOUTS)) {
    await test.step(name, () => {
      const lacking = (rows, others) =>
        rows.filter((row) => !others.some((other) => isNear(row, other, LAYOUTS[name][2]))).map(String);
      const [now, was] = [lacking(observed[name], recorded[name]), lacking(recorded[name], observed[name])];
      assert.ok(now.length + was.length === 0, `was\n${was.slice(0, 8).join("\n")}\nis\n${now.slice(0, 8).join("\n")}`);
    });
  }
});
