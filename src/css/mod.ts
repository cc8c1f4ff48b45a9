export type * from "./cascade_types.ts";
export { openCascade } from "./cascade.ts";
export { browserSheet } from "./document_rules.ts";
export { bringsSheet } from "./document_sheets.ts";
export { colorFrom, declarationsFrom, openSvgSheets } from "./svg_styles.ts";
