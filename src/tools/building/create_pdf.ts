import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { mmToPoints, pointsToMm } from "../../base/units.ts";
import { plain, source } from "../../executor/fields.ts";
import { opaque } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { checkMargins } from "../../layout/cursor.ts";
import { checkAttachments, RELATIONSHIPS } from "../../model/attachment.ts";
import { requireColor } from "../../model/color.ts";
import { accessibleIn, checkCombination, checkTitle, CONFORMANCES } from "../../model/conformance.ts";
import { followedBy, newDraft, pageCount } from "../../model/draft.ts";
import type { Edges } from "../../model/frame.ts";
import { isLabelSize, orientationOf, ORIENTATIONS, pageSize } from "../../model/page_size.ts";
import { color, pageSizeField } from "./shared.ts";

const DEFAULT_SIZE = "A4";
const DEFAULT_MARGIN = 10;
/** Of a label's shorter side. */
const LABEL_MARGIN = 0.1;
const DEFAULT_ACCENT = "#1f4e79";

const margin = z.number().min(0);
const sides = z.strictObject({ top: margin, right: margin, bottom: margin, left: margin }).partial();
const attachment = () =>
  z.strictObject({
    source: source(),
    name: z.string().optional(),
    description: z.string().optional(),
    relationship: z.enum(RELATIONSHIPS).optional(),
  });

export const createPdf = defineTool({
  name: "create_pdf",
  tier: "core",
  risk: "caution",
  description:
    "Start a document and get its document_id. Lengths are mm from the top left; margins of 20 to 25 suit prose.",
  input: () => ({
    // No default is filled in here: front matter may yet give the value, and the next two are for named sizes.
    page_size: plain(pageSizeField().meta({ default: DEFAULT_SIZE })).optional(),
    orientation: z.enum(ORIENTATIONS).meta({ default: "portrait" }).optional(),
    title: z.string().optional(),
    author: z.string().optional(),
    language: plain(z.string().describe("BCP 47, such as en or ja")).optional(),
    margins: plain(z.union([margin, sides]).meta({ default: DEFAULT_MARGIN })).optional(),
    conformance: z.array(z.enum(CONFORMANCES)).optional(),
    attachments: z.array(z.union([source(), attachment()])).optional(),
    invoice: z.union([source(), z.record(z.string(), z.unknown())]).describe(
      "Factur-X: CII XML, or fields such as number, seller, lines",
    ).optional(),
    accent: color.optional(),
    cover: z.boolean().describe("Page 1 is bare").optional(),
    numbering: z.boolean().describe("Of headings and captions").optional(),
    base_url: z.string().optional(),
    document_id: plain(z.string().describe("Start the next part of this one instead"))
      .optional(),
    bookmark: z.string().min(1).optional(),
  }),
  annotations: { idempotentHint: false },
  makesDraft: () => true,
  result: () => ({
    page_count: z.int(),
    page_size: z.string(),
    orientation: z.enum(ORIENTATIONS),
    totals: opaque().optional(),
  }),
  async run({ document_id, bookmark, ...asked }, context) {
    const { page_size = DEFAULT_SIZE, orientation, title, author, cover, numbering, ...args } = asked;
    const billing = args.invoice &&
      await (await import("./invoice.ts")).readInvoice(args.invoice, args.conformance ?? [], context);
    const conformance = [...new Set([...args.conformance ?? [], ...billing ? ["pdfa-3b"] as const : []])];
    checkCombination(conformance);
    const size = pageSize(page_size, orientation);
    const usual = isLabelSize(page_size)
      ? Math.min(DEFAULT_MARGIN, LABEL_MARGIN * pointsToMm(Math.min(size.width, size.height)))
      : DEFAULT_MARGIN;
    const margins = marginsOf(args.margins ?? {}, usual);
    checkMargins(size, margins);
    checkTitle(conformance, title);
    const language = args.language ? languageTag(args.language) : undefined;
    const accessible = accessibleIn(conformance);
    if (!language && accessible) {
      context.warn(
        `${accessible.name} needs a language, so one is guessed from the script (English for Latin); give a language`,
      );
    }
    const accent = requireColor(args.accent ?? DEFAULT_ACCENT);
    const attachments = args.attachments?.length
      ? await (await import("./attachments.ts")).readAttachments(args.attachments, conformance, context)
      : [];
    if (billing) attachments.unshift(billing.attachment);
    checkAttachments(conformance, attachments);
    const fontPaths = context.config.font_dirs;
    const invoice = billing?.invoice;
    const settings = { title, author, language, margins, conformance, attachments, invoice, accent, fontPaths };
    const baseUrl = args.base_url === undefined ? undefined : webAddress(args.base_url);
    const draft = {
      ...newDraft({ ...settings, cover, numbering, baseUrl }, size),
      // Front matter may set the document up again, and by then the invoice's file may have changed.
      asked: { ...asked, invoice: billing?.input },
      bookmark,
    };
    const data = { page_count: 1, page_size, orientation: orientationOf(size), totals: invoice?.totals };
    if (document_id === undefined) return { draft, data };
    const whole = followedBy(context.draft(document_id), draft);
    return { change: { whole }, data: { document_id, ...data, page_count: pageCount(whole) } };
  },
});

function marginsOf(given: number | Partial<Edges>, usual: number): Edges {
  const [top, right, bottom, left] = (["top", "right", "bottom", "left"] as const).map((side) =>
    mmToPoints(typeof given === "number" ? given : given[side] ?? usual)
  );
  return { top, right, bottom, left };
}

function webAddress(typed: string): string {
  const url = URL.parse(typed);
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new Failure(`the base URL ${quote(typed)} is not a web address`, "write it as https://example.com/docs/");
}

/** In its usual letter case; `en_US` is taken for `en-US`. */
function languageTag(typed: string): string {
  const [first, ...rest] = typed.trim().toLowerCase().split(/[-_]/);
  if (!/^[a-z]{2,3}$/.test(first) || !rest.every((part) => /^[a-z\d]{2,8}$/.test(part))) {
    throw new Failure(`language ${quote(typed)} is not a language tag`, "write it as en, de-CH, ja or zh-Hant");
  }
  const cased = rest.map((part) =>
    part.length === 2 ? part.toUpperCase() : part.length === 4 ? part[0].toUpperCase() + part.slice(1) : part
  );
  return [first, ...cased].join("-");
}
