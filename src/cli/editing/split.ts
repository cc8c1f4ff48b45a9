import { type Part, split as splitPages } from "../../compose/split.ts";
import type { Result } from "../../executor/commit.ts";
import type { Invocation } from "../invocation.ts";
import { warn } from "../messages.ts";
import { progressBar } from "../progress.ts";

export const PAGE_MARK = "{page}";

/** Writes each page to a file of its own. */
export async function split(cli: Invocation, input: Part, pattern: string): Promise<Result> {
  const pathOf = (page: number, count: number): string =>
    pattern.replaceAll(PAGE_MARK, String(page).padStart(String(count).length, "0"));
  const progress = progressBar();
  const { pages, warnings } = await splitPages(await cli.executor(), input, pathOf, progress.update)
    .finally(progress.clear);
  warnings.forEach(warn);
  const files = pages.map(({ result }) => result.data!.file_path);
  return { data: { files, page_count: files.length, ...warnings.length > 0 && { warnings } }, warnings };
}
