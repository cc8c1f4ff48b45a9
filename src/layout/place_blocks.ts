import { type Block, headingsOf } from "../model/blocks.ts";
import type { Draft, DraftChange } from "../model/draft.ts";
import type { Typesetter } from "../model/font.ts";
import { deadLink, slugOf } from "../model/link_target.ts";
import { Contents } from "./contents.ts";
import { flow, spaceAround } from "./flow.ts";
import { titleOf } from "./heading.ts";
import { Pager } from "./pager.ts";
import type { Job, Scope } from "./scope.ts";
import { LEADING } from "./theme.ts";

/** Hands out names that neither the draft nor this call has used. */
export function anchorNamer(draft: Draft, made: Set<string>): (wanted: string) => string {
  const repeats = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    while (draft.anchors.has(name) || made.has(name)) {
      repeats.set(wanted, (repeats.get(wanted) ?? 0) + 1);
      name = `${wanted}-${repeats.get(wanted)}`;
    }
    made.add(name);
    return name;
  };
}

/** Lays blocks out after the draft's content, in its current font. */
export async function placeBlocks(
  draft: Draft,
  blocks: Block[],
  typesetter: Typesetter,
  { checkpoint, warn }: Pick<Job, "warn"> & { checkpoint(pages: number): Promise<void> },
): Promise<DraftChange> {
  const { margins, accent, language } = draft.settings;
  const { family, size, color } = draft.style;
  const pager = new Pager(draft);
  const anchors = new Set<string>();
  const job: Job = {
    typesetter,
    accent,
    language,
    page: () => scope,
    flow,
    newAnchor: anchorNamer(draft, anchors),
    notes: new Map(),
    earlierNotes: draft.noteCount,
    linkedAnchors: new Set(),
    warn,
  };
  const scope: Scope = {
    job,
    style: { family, size, color },
    leading: LEADING.body,
    width: pager.pages[0].width - margins.left - margins.right,
    height: pager.pageHeight,
    parent: undefined,
    depth: 0,
  };

  for (const heading of headingsOf(blocks)) heading.id = job.newAnchor(heading.id ?? slugOf(titleOf(heading)));
  const following = blocks.slice(blocks.findIndex((block) => block.kind === "contents") + 1);
  const contents = new Contents([...headingsOf(following)], scope);
  if (blocks.length) {
    // What was added before may end right at the cursor; a heading or a table carries its own margin.
    pager.skip(blocks[0].kind === "paragraph" ? 0 : spaceAround(blocks[0], scope).before / 2);
    const slices = flow(blocks, scope, () => contents.slices());
    for (const pages of pager.placing(slices, 3 * size * LEADING.body)) await checkpoint(pages);
    pager.skip(spaceAround(blocks.at(-1)!, scope).after);
  }
  contents.fill(pager.pages, draft.pages.length);

  const state = { y: pager.y, embedsFonts: typesetter.embeds, noteCount: draft.noteCount + job.notes.size };
  for (const name of job.linkedAnchors) {
    if (!anchors.has(name) && !draft.anchors.has(name)) warn(deadLink(name));
  }
  return { pages: pager.pages, anchors, state };
}
