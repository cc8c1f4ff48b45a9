import type { SearchablePage } from "../../analyze/search/mod.ts";
import { BoundedCache } from "../../base/bounded_cache.ts";
import { sha256 } from "../../base/bytes.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Context, InputPdf } from "../../executor/tool.ts";
import { seeable, type Seeing, seeing, wantsOcr } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

/** By content and password, so an entry is never stale and serves only who could read the file anyway. */
const cache = new BoundedCache<{ pages: SearchablePage[]; gaps: TextGaps }>(LIMITS.cachedTextBytes);

/** Hands each page to `visit`, in order. Gives what the text lacks. */
export async function readSearchable(
  input: InputPdf,
  args: Seeing,
  context: Context,
  visit: (page: SearchablePage) => void,
): Promise<TextGaps> {
  const key = JSON.stringify([
    await sha256(input.bytes),
    input.password,
    wantsOcr(args),
    args.language,
    args.hidden ?? "keep",
  ]);
  const known = cache.get(key);
  if (known) {
    for (const page of known.pages) {
      await context.checkpoint();
      visit(page);
    }
    return known.gaps;
  }
  const [{ readPdf }, { bytesOf, searchablePage }] = await Promise.all([
    import("../../read/mod.ts"),
    import("../../analyze/search/mod.ts"),
  ]);
  const pages: SearchablePage[] = [], gaps = new TextGaps();
  let size = 0;
  await readPdf(context, await seeable(args, input), (reader) =>
    seeing(args, context, reader, async (seen) => {
      for await (const content of seen.pages()) {
        const page = searchablePage(content);
        gaps.note(content);
        visit(page);
        if ((size += bytesOf(page)) <= cache.capacity) pages.push(page);
      }
    }));
  cache.set(key, { pages, gaps }, size);
  return gaps;
}
