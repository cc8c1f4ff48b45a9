// The routes that are a tool under another name. The router and the OpenAPI document are both made from these.

export const BASE = "/api/v1";

export interface ToolRoute {
  method: "get" | "post" | "put" | "delete";
  /** Under `BASE`. A session's id is its document's. */
  path: string;
  tool: string;
  /** Arguments that the request may override. */
  defaults?: Record<string, unknown>;
}

const post = (path: string, tool: string): ToolRoute => ({ method: "post", path, tool });

export const TOOL_ROUTES: ToolRoute[] = [
  post("sessions", "create_pdf"),
  { method: "get", path: "sessions/:id", tool: "preview_layout" },
  { method: "delete", path: "sessions/:id", tool: "close_document" },
  post("sessions/:id/pages", "add_page"),
  post("sessions/:id/text", "add_text"),
  post("sessions/:id/images", "add_image"),
  post("sessions/:id/tables", "add_table"),
  post("sessions/:id/html", "add_html"),
  { method: "put", path: "sessions/:id/font", tool: "set_font" },
  // The session stays open, so that an answer that was lost can be asked for again.
  { ...post("sessions/:id/render", "output_pdf"), defaults: { destroy: false } },
  { ...post("extract-text", "extract_text"), defaults: { max_chars: 0 } },
  post("merge", "assemble_pdf"),
  post("sign", "sign_pdf"),
  post("fill-form", "fill_form"),
  post("redact", "redact_pdf"),
  post("compare", "compare_pdfs"),
  post("check-accessibility", "check_accessibility"),
  post("optimize", "optimize_pdf"),
  post("compliance-check", "compliance_check"),
  post("forensic-analyze", "forensic_analyze"),
  post("ai-certify", "ai_readiness"),
];

export function isSessionRoute({ path }: ToolRoute): boolean {
  return path.startsWith("sessions");
}
