import type { Tool } from "../../executor/tool.ts";
import { signPdf } from "./sign_pdf.ts";
import { verifySignatures } from "./verify_signatures.ts";

export const SIGNING_TOOLS: Tool[] = [signPdf, verifySignatures];
