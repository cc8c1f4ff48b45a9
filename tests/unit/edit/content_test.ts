import assert from "node:assert/strict";
import { Failure } from "../../../src/base/failure.ts";
import { cutPath } from "../../../src/edit/content/cut_path.ts";
import { IDENTITY, onto, Region } from "../../../src/edit/content/geometry.ts";
import { parseContent } from "../../../src/edit/content/parse_content.ts";
import { closeGaps, removeCodes } from "../../../src/edit/content/remove_codes.ts";
import { initialStyle, SHOW_OPERATORS, TextCursor } from "../../../src/edit/content/text_state.ts";
import { isolated, writeContent } from "../../../src/edit/content/write_content.ts";
import { bytesOf, textOf } from "../../support/revisions.ts";
import { seeded } from "../../support/seeded.ts";

const operationsOf = (text) => parseContent(text).operations;
const bare = (operations) => operations.map(({ operator, operands }) => ({ operator, operands }));
const oneLine = (operations) => writeContent(operations).replaceAll("\n", " ");

Deno.test("strings, names and numbers are read as viewers read them", () => {
  const [{ operands }] = operationsOf(
    "(a(b)\\)\\n\\101\\\r\nc) <4 1 4> /A#20b --5 1.2.3 -.5 + [1[true]] <</K null>> op",
  );
  assert.deepEqual(operands, [
    { bytes: "a(b))\nAc" },
    { bytes: "A@" },
    { name: "A b" },
    -5,
    1.2,
    -0.5,
    0,
    [1, [true]],
    new Map([["K", null]]),
  ]);
});

Deno.test("an inline image ends at its own EI, not at data that spells it", () => {
  const cases = [["/W 8/H 1/CS/G/BPC 8", "a EI Q b"], ["/F/Fl", "\x01 EI \x80\x02 "], ["/F/A85", "ab\nEI\ncd~> "], [
    "/F/DCT/L 6",
    " EI Q  ",
  ]];
  for (const [entries, data] of cases) {
    const [image, after] = operationsOf(`BI ${entries} ID ${data}EI Q`);
    assert.deepEqual([image.operands[1].bytes, after.operator], [data, "Q"]);
  }
  assert.throws(() => parseContent("BI /W 1 ID abc"), /has no end/);
});

Deno.test("comments and unused operands are noticed, and not written again", () => {
  for (const text of ["1 % secret\n w", "1 w (secret)", "% secret\n1 w"]) {
    const { operations, hasLitter } = parseContent(text);
    assert.deepEqual([hasLitter, writeContent(operations)], [true, "1 w"]);
  }
});

Deno.test("a number has the value that parseFloat gives it, however many digits it has", () => {
  const random = seeded(2);
  const digits = () => Array.from({ length: random.int(1, 12) }, () => random.int(0, 9)).join("");
  const words = Array.from({ length: 2000 }, () => `${random.pick(["", "-", "+"])}${digits()}.${digits()}`);
  assert.deepEqual(operationsOf(`${words.join(" ")} op`)[0].operands, words.map((word) => parseFloat(word) || 0));
});

Deno.test("nesting and strings past their limits are refused", () => {
  const long = "61".repeat(600_000);
  for (const text of [`(${long})Tj`, `<${long}>Tj`]) assert.throws(() => parseContent(text), /limit of 1 MiB/);
  assert.throws(() => parseContent("[".repeat(100_000)), /limit of 100/);
});

Deno.test("isolating content closes what it left open, and ignores a restore too many", () => {
  assert.equal(oneLine(isolated(operationsOf("Q q /P BMC BT"))), "q q /P BMC BT ET EMC Q Q");
});

const SAMPLE = "q 1 0 0 1 5.5 -3 cm /P<</MCID 0/A[(x\\))<00ff>]>>BDC BT /F#31 12 Tf [(a)-20(b)]TJ ET EMC % note\n" +
  "BI /W 2/H 2/CS/G/BPC 8 ID \x00\x01\x02\x03 EI 0 0 m 1 1 l S Q";

Deno.test("mutated content is read or refused, and what is read survives being written", () => {
  const random = seeded(1);
  let read = 0;
  for (let round = 0; round < 3000; round++) {
    const text = textOf(random.mutate(random.mutate(bytesOf(SAMPLE))));
    let operations;
    try {
      operations = operationsOf(text);
    } catch (error) {
      assert.ok(error instanceof Failure, error.stack);
      continue;
    }
    read++;
    const afresh = bare(operations).filter(({ operator }) => operator !== "BI");
    const written = writeContent(afresh);
    assert.equal(writeContent(bare(operationsOf(written))), written, JSON.stringify(text));
  }
  assert.ok(read > 2000);
});

function placesOf(operations, vertical) {
  const font = {
    vertical,
    codes: (bytes) => [...bytes],
    facts: (code) => ({ advance: (vertical ? -1 : 1) * code.charCodeAt(0) / 150 }),
  };
  const [style, cursor] = [{ ...initialStyle(font), size: 9 }, new TextCursor()];
  return operations.map((
    step,
  ) => (cursor.follow(step, style), SHOW_OPERATORS.has(step.operator) ? cursor.show(step, style) : []));
}

Deno.test("whichever codes are removed, the others keep their places", () => {
  const random = seeded(2);
  const number = () => random.int(-200, 200) / 10;
  const text = () => `(${Array.from({ length: random.int(0, 3) }, () => random.pick("ab c")).join("")})`;
  const steps = [
    () => `${text()} Tj`,
    () => `[${text()} ${number()} ${text()}] TJ`,
    () => `${text()} '`,
    () => `${number()} ${number()} ${text()} "`,
    () => `${number()} ${number()} ${random.pick(["Td", "TD"])}`,
    () => `2 ${number()} 0 1 ${number()} 5 Tm`,
    () => `${number()} ${random.pick(["Tc", "Tw", "Tz", "TL", "Ts"])}`,
    () => random.pick(["T*", "ET BT", "/P BMC", "EMC"]),
  ];
  for (let round = 0; round < 1500; round++) {
    const source = `BT ${Array.from({ length: 14 }, () => random.pick(steps)()).join(" ")} ET`;
    const [operations, vertical] = [operationsOf(source), round % 4 === 0];
    const shown = placesOf(operations, vertical).map((codes) =>
      codes.map((code) => ({ ...code, removed: random.next() < 0.6 }))
    );
    const edited = closeGaps(
      operations.flatMap((step, at) => shown[at].length > 0 ? removeCodes(step, shown[at]) : step),
    );
    const kept = shown.flat().filter(({ removed }) => !removed);
    const left = placesOf(operationsOf(writeContent(edited)), vertical).flat();
    assert.deepEqual(left.map(({ code }) => code), kept.map(({ code }) => code), source);
    left.forEach(({ matrix }, at) =>
      assert.ok(matrix.every((value, index) => Math.abs(value - kept[at].matrix[index]) < 1e-6), source)
    );
  }
});

Deno.test("the widths of removed letters are not left behind one by one", () => {
  const operations = operationsOf("(a) Tj 5 0 Td (x) Tj 3 0 Td (y) Tj 4 0 Td (b) Tj [(x) 10 (y)] TJ (x) Tj (c) Tj");
  const edited = operations.flatMap((step) => {
    const codes = [...step.source.replace(/[^xy]/g, "")].map((code) => ({ code, shift: -100, removed: true }));
    return codes.length > 0 ? removeCodes(step, codes) : step;
  });
  assert.equal(oneLine(closeGaps(edited)), "(a) Tj 12 0 Td (b) Tj [<> -290] TJ (c) Tj");
});

Deno.test("a path loses its shape inside a region and keeps it outside", () => {
  const cut = (path) => oneLine(cutPath(operationsOf(path), IDENTITY, new Region(onto([0, 0, 10, 10]))));
  assert.equal(cut("1 1 2 2 re 5 5 20 20 re 1 1 m 2 3 l h"), "5 5 20 20 re");
  assert.equal(cut("-5 5 m 1 5 l 2 9 l 3 1 4 9 5 2 c 9 5 l 20 5 l"), "-5 5 m 1 5 l 9 5 l 20 5 l");
});
