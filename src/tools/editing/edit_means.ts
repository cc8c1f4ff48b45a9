// What the operations of edit_pdf get from the rest of the program. Each part loads when it is first asked for.
import { Failure } from "../../base/failure.ts";
import { pointsToMm, round } from "../../base/units.ts";
import type { Markup, Means } from "../../edit/operations/editor.ts";
import { Source } from "../../executor/fields.ts";
import type { Context } from "../../executor/tool.ts";
import { documentDate } from "../../host/clock.ts";
import { newDraft } from "../../model/draft.ts";
import { type Item, NO_EDGES, type Size } from "../../model/frame.ts";
import { fileReader } from "../building/loader.ts";

/** A box on a page, in the font of the other operations. The author's own rules come after these. */
const BOX_SHEET = "<style>html{font-family:helvetica}body{margin:0;display:flow-root}</style>";

async function layOutHtml(context: Context, markup: Markup, room: Size, embed: boolean): ReturnType<Means["html"]> {
  const [{ layOutContent }, { parseHtml }] = await Promise.all([
    import("../building/add_content.ts"),
    import("../../markup/dom.ts"),
  ]);
  const settings = { margins: NO_EDGES, conformance: [], accent: "#000000", fontPaths: context.config.font_dirs };
  const draft = { ...newDraft(settings, room), embedsFonts: embed };
  const root = parseHtml(`<!doctype html>${BOX_SHEET}${markup.html}`);
  const quiet = { ...context, checkpoint: () => context.checkpoint() };
  const { pages = [], state } = await layOutContent(draft, quiet, {
    ...markup,
    root,
    theme: "browser",
    hasLines: true,
  });
  if (pages.length > 1) {
    const size = [room.width, room.height].map((side) => round(pointsToMm(side), 0)).join(" x ");
    throw new Failure(`the HTML does not fit in ${size} mm`, "shorten it, or give it more room");
  }
  const [{ items, notes, notesHeight }] = pages, height = state!.y!;
  const below: Item = { kind: "group", items: notes, transform: [1, 0, 0, 1, 0, height] };
  return { items: notes.length > 0 ? [...items, below] : items, height: height + notesHeight };
}

export function meansFor(context: Context): Means {
  return {
    date: documentDate(),
    fontPaths: context.config.font_dirs,
    // As a PDF, a source may also be a stored document.
    file: (source) => context.pdf({ source: new Source(source) }),
    async picture(source) {
      const { readPicture } = await import("../../images/read_picture.ts");
      const { bytes, name } = context.file(new Source(source));
      return readPicture(bytes, name, { warn: context.warn, read: fileReader(context) });
    },
    html: (markup, room, embed) => layOutHtml(context, markup, room, embed),
    textOf: async (content) => (await import("../../analyze/page_text.ts")).pageText(content),
  };
}
