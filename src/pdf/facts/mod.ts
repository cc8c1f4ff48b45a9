export { listAttachments } from "./attachments.ts";
export { embeddedXfdf } from "./embedded_xfdf.ts";
export { readEncryption } from "./encryption.ts";
export { type FormField, hasXfa, readFormFields } from "./form_data.ts";
export { takeInventory } from "./inventory.ts";
export { claimedStandards, readMetadata } from "./metadata.ts";
export { readNavigation } from "./navigation.ts";
export { listSignatureFields } from "./signatures.ts";
export { readTags, showsTitle } from "./tags.ts";
