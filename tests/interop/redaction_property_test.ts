// A name is laid out in many ways and redacted. Poppler must not read it afterwards, unless the run said so.
import assert from "node:assert/strict";
import { join } from "node:path";
import { drawnPdf, text } from "../support/drawn_pdf.ts";
import { popplerText } from "../support/edit_checks.ts";
import { edit, fileOf } from "../support/edit_samples.ts";
import { judge } from "../support/judges.ts";
import { folderWith } from "../support/program.ts";
import { seeded } from "../support/seeded.ts";
import { dataUri, Session } from "../support/session.ts";

const FIRST_SEED = Number(Deno.env.get("NEXTPDF_SEED") ?? 1);
const ROUNDS = Number(Deno.env.get("NEXTPDF_ROUNDS") ?? 12);
/** With two at which cells side by side each hold a part of the name. */
const SEEDS = new Set([...Array.from({ length: ROUNDS }, (_, round) => FIRST_SEED + round), 27, 38]);

/** With "|" where it may be hyphenated. No three of its letters in a row are in the other words. */
const NAME = "Ma|ri|sol Quif|fen|den";
const TERM = NAME.replaceAll("|", "");
const REMAINS = /\bMa\b|ris|sol|Qui|uif|fen|den|\bri\b/i;
const WORDS = "the lease was signed by a clerk who then went back to court with two more papers about it".split(" ");

/** Words of which about every sixth is the name, so that some break falls within one. */
function prose(random, count) {
  return Array.from({ length: count }, () => random.int(0, 5) === 0 ? NAME : random.pick(WORDS));
}

/** Set by Typst on small pages: justified, hyphenated, in columns, in cells, among footnotes and line numbers. */
async function typeset(random) {
  const words = (count) => prose(random, count).join(" ").replaceAll("|", "-?");
  const paragraph = () =>
    `${words(random.int(10, 40))}${random.int(0, 1) ? `#footnote[${words(random.int(3, 25))}]` : ""} ${words(20)}.`;
  const cells = () => Array.from({ length: 12 }, () => `[${words(random.int(1, 7))}]`).join(", ");
  const table = () =>
    `#table(columns: (1fr, 1fr, 1fr), stroke: ${
      random.pick(["none", "0.5pt"])
    }, table.header[Who][What][Why], ${cells()})`;
  const columns = random.int(1, 2);
  const source = [
    `#set page(width: ${columns * random.int(70, 100)}mm, height: ${
      random.int(70, 120)
    }mm, margin: 14mm, columns: ${columns},`,
    `  header: [Case 12 #h(1fr) Draft], numbering: ${random.pick(['"1"', '"1 / 1"', "none"])})`,
    `#set text(size: ${random.int(8, 11)}pt, hyphenate: false)`,
    `#set par(justify: ${random.pick([true, false])}, leading: ${random.pick([0.5, 0.65, 1.3])}em)`,
    columns === 1 && random.int(0, 2) === 0 ? '#set par.line(numbering: "1")' : "",
    ...Array.from({ length: 7 }, () => `\n${random.int(0, 4) === 0 ? table() : paragraph()}`),
  ].join("\n");
  const cwd = folderWith({ "a.typ": source });
  await judge("typst", ["compile", "--ignore-system-fonts", "a.typ"], { cwd });
  return Deno.readFileSync(join(cwd, "a.pdf"));
}

/** As a typewriter or a mail program would: each line one string, with its number or its quote marks. */
function typed(random) {
  const [width, perPage, pitch] = [random.int(24, 60), random.int(4, 25), random.pick([12, 24])];
  const margin = random.pick([(at) => `${at + 1}`.padStart(2) + "   ", () => "> ", () => ">> ", () => ""]);
  const lines = [""];
  for (const word of prose(random, 300).join(" ").split(" ")) {
    const syllables = word.split("|"), room = width - lines.at(-1).length;
    const fitting = syllables.findLastIndex((_, at) => syllables.slice(0, at + 1).join("").length < room) + 1;
    const [head, tail] = [syllables.slice(0, fitting).join(""), syllables.slice(fitting).join("")];
    lines[lines.length - 1] += head && tail ? `${head}-` : head && `${head} `;
    if (tail) lines.push(`${tail} `);
  }
  const pages = Object.values(Object.groupBy(lines, (_, at) => Math.floor(at / perPage)));
  return drawnPdf(pages.map((own, number) => {
    const body = own.map((line, at) => text(50, 80 + pitch * at, margin(at) + line.trim(), { font: "mono" }));
    const furniture = [
      text(50, 40, "Hearing of 3 May", { font: "mono" }),
      text(200, 760, `${number + 1}`, { font: "mono" }),
    ];
    return [...furniture, ...random.int(0, 3) === 0 ? body.reverse() : body].join("");
  }));
}

const otherWords = (text) => text.match(/[a-z]+/gi).filter((word) => WORDS.includes(word) && word.length > 1).sort();

/** The places that overlap none of the others. */
function unmatched(places, others) {
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return places.filter((place) =>
    !others.some((other) => other.page_index === place.page_index && overlap(place.bbox, other.bbox))
  );
}

Deno.test("however a name is laid out, it is gone or the run says so, and other words stay", async (t) => {
  await using server = await Session.start();
  let silent = 0;
  for (const seed of SEEDS) {
    for (const layOut of [typeset, typed]) {
      await t.step(`${layOut.name} ${seed}`, async () => {
        const pdf = await layOut(seeded(seed));
        const { after, warnings, redactions } = await edit(server, "redact_pdf", pdf, {
          terms: [TERM],
          max_results: 0,
        });
        const [old, fresh] = await Promise.all([popplerText(fileOf(pdf), "-layout"), popplerText(after, "-layout")]);
        assert.match(old, REMAINS);
        assert.deepEqual(otherWords(fresh), otherWords(old));
        const remains = fresh.split("\f").flatMap((page, at) => REMAINS.test(page) ? at + 1 : []);
        const named = [...warnings.join().matchAll(/pages? ([\d, ]+)/g)].flatMap(([, list]) =>
          list.split(",").map(Number)
        );
        if (remains.length > 0) {
          return assert.ok(remains.some((page) => named.includes(page)), `it remains on ${remains}; ${warnings}`);
        }
        assert.deepEqual(warnings, []);
        silent++;
        const { matches } = await server.ok("search_pdf", { source: dataUri(pdf), query: TERM, max_results: 0 });
        const previewed = matches.flatMap((match) => [match, ...match.continued ?? []]);
        assert.deepEqual([unmatched(previewed, redactions), unmatched(redactions, previewed)], [[], []]);
      });
    }
  }
  assert.ok(silent >= 0.9 * 2 * SEEDS.size, `only ${silent} runs removed every name`);
});
