import { isoDate } from "../base/pdf_date.ts";
import { withoutMarkup } from "../base/stored_text.ts";
import { type Box, enclose, transformBox } from "../model/box.ts";
import type { Comment, CommentType, Remark } from "../model/comment.ts";
import type { Page } from "./page.ts";

/** By FPDF_ANNOT_* in fpdf_annot.h: the markup annotations of ISO 32000-2, table 171. */
const TYPES: Record<number, CommentType> = {
  1: "note",
  3: "text_box",
  4: "drawing",
  5: "drawing",
  6: "drawing",
  7: "drawing",
  8: "drawing",
  9: "highlight",
  10: "underline",
  11: "underline",
  12: "strikeout",
  13: "stamp",
  14: "insertion",
  15: "drawing",
  17: "attachment",
  18: "attachment",
  28: "redaction",
};

interface Annotation extends Comment {
  /** The place on the page of the one that it answers, or is grouped with; -1 for none. */
  parent: number;
  grouped: boolean;
}

function areasOf({ pdfium, toShown }: Page, handle: number): Box[] {
  const { api, out } = pdfium;
  const quads = Array.from({ length: api.FPDFAnnot_CountAttachmentPoints(handle) }, (_, quad) => {
    api.FPDFAnnot_GetAttachmentPoints(handle, quad, out);
    return enclose([0, 2, 4, 6].map((at) => {
      const [x, y] = [pdfium.outFloat(at), pdfium.outFloat(at + 1)];
      return { left: x, top: y, right: x, bottom: y };
    }));
  });
  api.FPDFAnnot_GetRect(handle, out);
  return (quads.length > 0 ? quads : [pdfium.outRect()]).map((area) => transformBox(area, toShown));
}

function describe(page: Page, handle: number): Annotation | undefined {
  const { pdfium } = page, { api } = pdfium, type = TYPES[api.FPDFAnnot_GetSubtype(handle)];
  if (!type) return undefined;
  const entry = (key: string): string =>
    pdfium.wideText((...into) => api.FPDFAnnot_GetStringValue(handle, pdfium.name(key), ...into))
      .replace(/\r\n?/g, "\n").replaceAll("\0", "").trim();
  const linked = api.FPDFAnnot_GetLinkedAnnot(handle, pdfium.name("IRT"));
  const parent = linked ? api.FPDFPage_GetAnnotIndex(page.handle, linked) : -1;
  if (linked) api.FPDFPage_CloseAnnot(linked);
  // PDFium follows the link only to an annotation that has its optional /Type.
  const isStray = type === "note" && parent < 0 && api.FPDFAnnot_HasKey(handle, pdfium.name("IRT"));
  return {
    type: isStray ? "reply" : type,
    author: entry("T") || undefined,
    date: isoDate(entry("M") || entry("CreationDate")) || undefined,
    text: entry("Contents") || withoutMarkup(entry("RC")).trim(),
    // "Marked" is a reader's private tick.
    status: entry("StateModel") === "Marked" ? "" : entry("State") || undefined,
    areas: areasOf(page, handle),
    replies: [],
    parent,
    grouped: entry("RT") === "Group",
  };
}

/** The annotation at the top of each one's thread. A loop of replies is a thread too. */
function rootsOf(annotations: (Annotation | undefined)[]): Map<Annotation, Annotation> {
  const roots = new Map<Annotation, Annotation>();
  for (const start of annotations) {
    const path = new Set<Annotation>();
    let at = start, root: Annotation | undefined;
    for (; at && !roots.has(at) && !path.has(at); at = annotations[at.parent]) path.add(root = at);
    for (const each of path) roots.set(each, at ? roots.get(at) ?? each : root!);
  }
  return roots;
}

/** ISO 32000-2, 12.5.6.2 and 12.5.6.3: a group is one comment, and a state is a reply of its own. */
function attach(root: Annotation, { type, areas, grouped, status, author, date, text }: Annotation): void {
  if (grouped) {
    // "Replace text" is a caret, grouped with the strike-out.
    if ([type, root.type].sort().join() === "insertion,strikeout") {
      Object.assign(root, { type: "replacement", areas: type === "strikeout" ? areas : root.areas });
    }
    if (!root.text.includes(text)) root.text = `${root.text}\n${text}`.trim();
  } else if (status === undefined) root.replies.push({ author, date, text });
  else if (status) root.status = status;
}

function byDate(a: Remark, b: Remark): number {
  return Date.parse(a.date!) - Date.parse(b.date!) || 0;
}

/** From the top of the page. */
export function readComments(page: Page): Comment[] {
  const { api } = page.pdfium;
  const annotations = Array.from({ length: api.FPDFPage_GetAnnotCount(page.handle) }, (_, i) => {
    const handle = api.FPDFPage_GetAnnot(page.handle, i);
    if (!handle) return undefined;
    try {
      return describe(page, handle);
    } finally {
      api.FPDFPage_CloseAnnot(handle);
    }
  });
  const roots = rootsOf(annotations), all = annotations.filter((each) => each !== undefined);
  for (const each of all.toSorted(byDate)) if (roots.get(each) !== each) attach(roots.get(each)!, each);
  return all.filter((each) => roots.get(each) === each)
    .map(({ parent: _, grouped: __, ...comment }) => comment)
    .sort(({ areas: [a] }, { areas: [b] }) => Math.round(a.top) - Math.round(b.top) || a.left - b.left);
}
