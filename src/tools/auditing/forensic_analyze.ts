import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { outputPath, pdfInput } from "../../executor/fields.ts";
import { listOf, strings } from "../../executor/result_fields.ts";
import { type Context, defineTool, type InputPdf } from "../../executor/tool.ts";
import type { Revision, Unseen } from "../../forensics/mod.ts";
import { now } from "../../host/clock.ts";
import type { PdfFile } from "../../pdf/mod.ts";

/** Of lines for each page, of pages for each revision, and of orphans and hidden texts. A warning tells of more. */
const MOST_LISTED = 100;

export const forensicAnalyze = defineTool({
  name: "forensic_analyze",
  tier: "enterprise",
  risk: "safe",
  description:
    "Facts, no verdict: what each revision changed, dates that disagree, text under boxes, orphaned objects, scripts.",
  input: () => ({ ...pdfInput, revision: z.int().min(1).describe("Extract this one").optional(), ...outputPath }),
  result: () => ({
    revision_count: z.int(),
    revision: z.int().optional(),
    revisions: listOf({ revision: z.int(), bytes: z.int() }).optional(),
    trailing_bytes: z.int().optional(),
    disagreements: strings().optional(),
    covered_text: listOf({ page: z.int(), text: z.string() }).optional(),
    other_hidden_text: listOf({ page: z.int(), reason: z.string(), text: z.string() }).optional(),
    orphan_count: z.int().optional(),
    orphans: listOf({ object: z.int(), type: z.string() }).optional(),
    scripts: listOf({ trigger: z.string(), excerpt: z.string() }).optional(),
    launch_actions: listOf({ trigger: z.string() }).optional(),
  }),
  async run(args, context) {
    const [pdf, forensics, { takeInventory }] = await Promise.all([
      context.pdf(args),
      import("../../forensics/mod.ts"),
      import("../../pdf/facts/mod.ts"),
    ]);
    const file = forensics.openRevision(pdf.bytes, pdf.bytes.length, pdf);
    const ends = forensics.revisionEnds(file);
    const { revision } = args;
    if (revision) {
      if (revision > ends.length) {
        throw new Failure(`there is no revision ${revision}: ${pdf.name} has ${plural(ends.length, "revision")}`);
      }
      return { data: { revision, revision_count: ends.length }, pdf: pdf.bytes.subarray(0, ends[revision - 1]) };
    }
    if (args.file_path) throw new Failure("only an earlier revision can be written", "say which, as revision");
    if (file.damage) context.warn(`the PDF is damaged (${file.damage}), so its revisions cannot be told apart`);

    const listed = <Item>(items: Item[], what: string): Item[] => {
      if (items.length > MOST_LISTED) {
        context.warn(`only the first ${MOST_LISTED} of ${items.length} ${what} are listed`);
      }
      return items.slice(0, MOST_LISTED);
    };
    const revisions = await revisionsOf(pdf, ends, listed, context);
    const producers = [...new Set(revisions.flatMap(({ producer }) => producer ?? []))];
    const { true: covered = [], false: hidden = [] } = Object.groupBy(
      await unseenIn(pdf, context),
      ({ reason }) => `${reason === "covered"}`,
    );
    const { scripts, launch_actions } = takeInventory(file);
    const orphans = forensics.orphansOf(file);
    return {
      data: {
        revision_count: ends.length,
        revisions,
        trailing_bytes: /^\s*$/.test(new TextDecoder().decode(pdf.bytes.subarray(ends.at(-1))))
          ? 0
          : pdf.bytes.length - ends.at(-1)!,
        disagreements: [
          ...forensics.disagreementsOf(file, now()),
          ...producers.length > 1 ? [`the producer changes: ${producers.join("; then ")}`] : [],
        ],
        covered_text: listed(covered, "covered texts"),
        other_hidden_text: listed(hidden, "hidden texts"),
        orphan_count: orphans.length,
        orphans: listed(orphans, "orphaned objects"),
        scripts,
        launch_actions,
      },
    };
  },
});

async function revisionsOf(
  pdf: InputPdf,
  ends: number[],
  listed: <Item>(items: Item[], what: string) => Item[],
  context: Context,
): Promise<Revision[]> {
  const [{ changesBetween, linesOnlyIn, openRevision }, { readMetadata }] = await Promise.all([
    import("../../forensics/mod.ts"),
    import("../../pdf/facts/mod.ts"),
  ]);
  const revisions: Revision[] = [];
  let before: PdfFile | undefined;
  for (const [at, end] of ends.entries()) {
    await context.checkpoint();
    const revision: Revision = { revision: at + 1, bytes: end };
    revisions.push(revision);
    try {
      const [earlier, file] = [before, before = openRevision(pdf.bytes, end, pdf)];
      const { producer, modified } = readMetadata(file);
      Object.assign(revision, { producer, modified });
      if (!earlier) continue;
      const { counterparts, ...changes } = changesBetween(earlier, file);
      const { added, removed, changed } = changes.pages;
      const pairs = listed([
        ...changed.map((page) => [counterparts.get(page), page]),
        ...added.map((page) => [undefined, page]),
        ...removed.map((page) => [page, undefined]),
      ], `pages whose text revision ${at + 1} may have changed`);
      const [old, current] = [
        await textsOf(pdf, earlier, pairs.map(([page]) => page), context),
        await textsOf(pdf, file, pairs.map(([, page]) => page), context),
      ];
      const text = pairs.map(([from, to], index) => ({
        page: to ?? from!,
        removed: listed(linesOnlyIn(old[index], current[index]), `lines removed from page ${from}`),
        added: listed(linesOnlyIn(current[index], old[index]), `lines added to page ${to}`),
      }));
      Object.assign(revision, changes, {
        text: text.filter(({ removed, added }) => removed.length + added.length > 0),
      });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      context.warn(`revision ${at + 1} could not be compared with the one before: ${revision.problem = error.message}`);
    }
  }
  return revisions;
}

async function textsOf(
  pdf: InputPdf,
  { bytes }: PdfFile,
  pages: (number | undefined)[],
  context: Context,
): Promise<string[]> {
  if (!pages.some(Boolean)) return pages.map(() => "");
  const [{ readPdf }, { pageText }] = await Promise.all([import("../../read/mod.ts"), import("../../analyze/mod.ts")]);
  return readPdf(
    context,
    { ...pdf, bytes },
    (reader) => Promise.all(pages.map(async (page) => page ? pageText(await reader.page(page - 1)).text : "")),
  );
}

async function unseenIn(pdf: InputPdf, context: Context): Promise<Unseen[]> {
  const [{ readPdf }, { hiddenTextOf }] = await Promise.all([
    import("../../read/mod.ts"),
    import("../../analyze/hidden_text.ts"),
  ]);
  return readPdf(context, pdf, async (reader) => {
    const found: Unseen[] = [];
    for await (const page of reader.pages()) {
      for (const { reason, text } of hiddenTextOf(page)) found.push({ page: page.index + 1, reason, text });
    }
    return found;
  });
}
