import { aiReadiness } from "./ai_readiness.ts";
import { complianceCheck } from "./compliance_check.ts";
import { forensicAnalyze } from "./forensic_analyze.ts";

export const AUDITING_TOOLS = [complianceCheck, forensicAnalyze, aiReadiness];
