import { ltvHealthCheck } from "./ltv_health_check.ts";
import { signPdf } from "./sign_pdf.ts";
import { timestampPdf } from "./timestamp_pdf.ts";
import { verifySignatures } from "./verify_signatures.ts";

export const SIGNING_TOOLS = [signPdf, verifySignatures, timestampPdf, ltvHealthCheck];
