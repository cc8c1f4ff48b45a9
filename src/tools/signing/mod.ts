import type { Tool } from "../../executor/tool.ts";
import { ltvHealthCheck } from "./ltv_health_check.ts";
import { signPdf } from "./sign_pdf.ts";
import { timestampPdf } from "./timestamp_pdf.ts";
import { verifySignatures } from "./verify_signatures.ts";

export const SIGNING_TOOLS: Tool[] = [signPdf, verifySignatures, timestampPdf, ltvHealthCheck];
