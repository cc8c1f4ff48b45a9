// What a library would otherwise take from the machine, or cut short in silence.
import assert from "node:assert/strict";
import { extractText } from "unpdf";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";

Deno.test("a template gives the same PDF in every time zone and language, on the days when clocks change too", async () => {
  const days = ["2026-10-04", "2026-09-27", "2026-09-06", "2026-03-08 02:30", "2026-03-29T02:30+01:00", "2011-12-30"];
  const cwd = folderWith({
    "a.md":
      `{% for day in days %}{{ day | date: "%a %-d %B %Y %H:%M" }} = {{ day | date: "%c", "Asia/Tokyo" }}\n\n{% endfor %}`,
    "days.json": JSON.stringify({ days }),
  });
  const make = async (TZ) => {
    const env = { TZ, LC_ALL: TZ === "UTC" ? "C" : "de_DE.UTF-8", SOURCE_DATE_EPOCH: "1791072000" };
    return (await succeed(["create", "a.md", "--data", "days.json", "-o", "-"], { cwd, env })).bytes;
  };
  const inUtc = await make("UTC");
  assert.deepEqual((await readBack(inUtc)).lines, [
    "Sun 4 October 2026 00:00 = 10/4/2026, 9:00:00 AM",
    "Sun 27 September 2026 00:00 = 9/27/2026, 9:00:00 AM",
    "Sun 6 September 2026 00:00 = 9/6/2026, 9:00:00 AM",
    "Sun 8 March 2026 02:30 = 3/8/2026, 11:30:00 AM",
    "Sun 29 March 2026 02:30 = 3/29/2026, 10:30:00 AM",
    "Fri 30 December 2011 00:00 = 12/30/2011, 9:00:00 AM",
  ]);
  for (const zone of ["Australia/Sydney", "Pacific/Apia", "America/Santiago", "America/New_York", "Europe/Berlin"]) {
    assert.deepEqual(await make(zone), inUtc, zone);
  }
});

const table = (columns, rows, indent = "") =>
  [`|${"h|".repeat(columns)}`, `|${"-|".repeat(columns)}`, ...Array.from({ length: rows }, (_, row) => `|r${row}|x|`)]
    .map((line) => `${indent}${line}\n`).join("");

Deno.test("short rows stay in their table however many there are, also in a quote", async () => {
  const stdin = `${table(20, 3800, "> ")}\nAfter`;
  const { bytes, stderr } = await succeed(["create", "-", "--page", "A3 landscape", "-o", "-"], { stdin });
  // Only the text: pdf.js takes minutes over the tags of so many cells.
  const { text } = await extractText(bytes, { mergePages: true });
  assert.deepEqual(text.match(/r\d+/g), Array.from({ length: 3800 }, (_, row) => `r${row}`));
  assert.deepEqual([text.includes("|"), text.endsWith("After"), stderr], [false, true, ""]);
});

Deno.test("short rows that stand for more than a million cells are refused by name", async () => {
  await refuse(["create", "-", "-o", "-"], /table at line 1 leave out more than the limit/, {
    stdin: table(1000, 5000),
  });
});
