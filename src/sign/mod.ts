export { mechanismName, mechanismOid } from "./cms/mechanism.ts";
export { checkCms } from "./cms/check_cms.ts";
export { isoSeconds } from "./dates.ts";
export { type Credentials, type CredentialSources, loadCredentials } from "./keys/credentials.ts";
export { NONCE_BYTES, seal, unseal } from "./keys/envelope.ts";
export { holdsKey } from "./keys/key_file.ts";
export { openSigned } from "./open_signed.ts";
export { joined, MOST_REVOCATION_BYTES, readEvidence } from "./revocation/evidence.ts";
export { type Fetch, gather, type Sources } from "./revocation/gather.ts";
export type { DrawSignature } from "./signing/appearance.ts";
export { describePlan, type Plan, planSignature } from "./signing/plan.ts";
export { type Claims, signDocument } from "./signing/sign_document.ts";
export { prepareTimestamp } from "./timestamping/document_timestamp.ts";
export { acceptReply, type Stamp, writeQuery } from "./timestamping/protocol.ts";
export { evidenceFor, withEvidence } from "./timestamping/security_store.ts";
export { examineSignatures } from "./verifying/examine.ts";
export type { SignerReport } from "./verifying/signer_report.ts";
export { type Grounds, readRoots } from "./verifying/trust.ts";
export {
  type LongevityReport,
  longevityReport,
  type SignatureReport,
  type Verification,
  verifyDocument,
} from "./verifying/verify_document.ts";
