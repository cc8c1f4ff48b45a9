import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { documentId } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import type { DraftState } from "../../model/draft.ts";
import { MUTED } from "./heading_look.ts";
import { typeset } from "./shared.ts";

const SIZE = 8.5;

const band = z.union([
  z.string(),
  z.strictObject({ left: z.string(), center: z.string(), right: z.string() }).partial(),
]);

export const setHeaderFooter = defineTool({
  name: "set_header_footer",
  tier: "core",
  risk: "caution",
  description: "Put text on every page. {page}, {pages}, {title} and {section} are filled in.",
  input: () => ({ document_id: documentId, header: band.optional(), footer: band.optional() }),
  result: () => ({ document_id: z.string() }),
  async run(args, context) {
    const draft = context.draft(args.document_id);
    const given = (["header", "footer"] as const).filter((where) => args[where] !== undefined);
    if (given.length === 0) throw new Failure("neither a header nor a footer was given", 'pass one; "" removes it');
    const { runningItems, runningTexts } = await import("../../layout/running_text.ts");
    const style = { family: draft.style.family, size: SIZE, color: MUTED };
    // Tried now, with the widest numbers, so that what cannot be drawn is refused here and not at output.
    const facts = { ...draft.pages.at(-1)!, page: LIMITS.pages, pages: LIMITS.pages };

    const state: Partial<DraftState> = {};
    for (const where of given) {
      const text = args[where]!;
      const running = text === "" ? undefined : { ...typeof text === "string" ? { center: text } : text, style };
      state[where] = running;
      if (!running) continue;
      await typeset(draft, context, { texts: () => runningTexts(running, draft.settings.title) }, (typesetter) => {
        runningItems(where, running, facts, draft.settings, typesetter);
        state.embedsFonts ||= typesetter.embeds;
      });
    }
    return { change: { state }, data: { document_id: args.document_id } };
  },
});
