import * as z from "zod";
import type { Match, RankedMatch, SearchablePage } from "../../analyze/search/mod.ts";
import { Failure } from "../../base/failure.ts";
import { round } from "../../base/units.ts";
import { pdfInput, source } from "../../executor/fields.ts";
import { bbox, listOf, partResult } from "../../executor/result_fields.ts";
import { type Arguments, type Context, defineTool, type InputPdf } from "../../executor/tool.ts";
import { citation } from "./citing.ts";
import { eachPdf } from "./each_pdf.ts";
import { listOutcome, listPaging, partEnd } from "./paging.ts";
import { readSearchable } from "./searchable.ts";
import { seeingInput } from "./seeing.ts";

type Paging = Arguments<typeof listPaging>;

interface Search {
  /** Takes the pages of one file. */
  open(file: string): (page: SearchablePage) => void;
  /** The file of every match, in order, and the part of the matches that was asked for. */
  results(): { files: string[]; matches: (Match & Partial<RankedMatch>)[] };
}

async function forPhrase(query: string, paging: Paging): Promise<Search> {
  const { phraseSearch } = await import("../../analyze/search/mod.ts");
  const files: string[] = [], matches: Match[] = [];
  return {
    open(file) {
      const search = phraseSearch(query);
      return (page) => {
        for (const match of search(page)) {
          if (files.push(file) > (paging.offset ?? 0) && files.length <= partEnd(paging)) matches.push(match());
        }
      };
    },
    results: () => ({ files, matches }),
  };
}

async function forWords(query: string, paging: Paging): Promise<Search> {
  const { WordSearch, wordsOf } = await import("../../analyze/search/mod.ts");
  const words = wordsOf(query), search = new WordSearch<string>(words);
  if (words.length === 0) throw new Failure("query has no words", "give the words to look for");
  return {
    open: (file) => (page) => search.add(file, page),
    results() {
      const ranked = search.ranked();
      return {
        files: ranked.map(([file]) => file),
        matches: ranked.slice(paging.offset, partEnd(paging)).map(([, match]) => match),
      };
    },
  };
}

function listed({ page, box, continued, struck, score, ...match }: Match & Partial<RankedMatch>) {
  return {
    ...citation(page, box),
    ...match,
    continued: continued?.map(({ page, box }) => citation(page, box)),
    struck_out: struck || undefined,
    score: score && round(score, 3),
  };
}

export const searchPdf = defineTool({
  name: "search_pdf",
  tier: "enterprise",
  risk: "safe",
  description: "Find a phrase in PDFs, with page, box (mm) and context. Cheaper than reading it all.",
  input: () => ({
    ...pdfInput,
    source: source("PDF or folder").optional(),
    sources: z.array(source()).min(1).optional(),
    query: z.string().max(1000),
    all_words: z.boolean().optional().describe("In any order, ranked"),
    ...seeingInput,
    ...listPaging,
  }),
  result: () => ({
    total_matches: z.int(),
    matches: listOf({
      file: z.string().optional(),
      page: z.int(),
      page_index: z.int(),
      page_label: z.string().optional(),
      bbox: bbox().optional(),
      context: z.string(),
      comment: z.object({ type: z.string(), author: z.string().optional() }).optional(),
      struck_out: z.boolean().optional(),
    }),
    files_searched: z.int().optional(),
    files: listOf({ file: z.string(), matches: z.int() }).optional(),
    skipped: z.array(z.unknown()).optional(),
    ...partResult(),
  }),
  async run(args, context) {
    if (!args.query.trim()) throw new Failure("query is empty", "give the text to look for");
    if (args.sources && (args.source || args.document_id)) throw new Failure("give sources or one source, not both");
    const search = await (args.all_words ? forWords : forPhrase)(args.query, args);
    const read = async (input: InputPdf, context: Context, name?: string): Promise<void> =>
      (await readSearchable(input, args, context, search.open(input.name))).warn(
        context,
        "what is shown there was not searched",
        name,
      );

    const inFolder = args.source && !args.document_id ? context.pdfsIn(args.source) : undefined;
    const given = args.sources?.flatMap((source) => context.pdfsIn(source) ?? source) ?? inFolder;
    if (!given) {
      await read(await context.pdf(args), context);
      const { files, matches } = search.results();
      return {
        data: { total_matches: files.length, matches: matches.map(listed), ...listOutcome(args, files.length) },
      };
    }
    const sources = [...new Map(given.map((source) => [source.text, source])).values()];
    if (sources.length === 0) throw new Failure("there is no PDF in that folder, or in those under it");
    const skipped = await eachPdf(
      sources,
      args.password,
      context,
      (input, context) => read(input, context, input.name),
    );
    const { files, matches } = search.results();
    return {
      data: {
        total_matches: files.length,
        files_searched: sources.length - skipped.length,
        files: [...Map.groupBy(files, (file) => file)].map(([file, { length }]) => ({ file, matches: length })),
        skipped,
        matches: matches.map((match, i) => ({ file: files[(args.offset ?? 0) + i], ...listed(match) })),
        ...listOutcome(args, files.length),
      },
    };
  },
});
