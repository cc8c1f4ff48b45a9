export { compareLines } from "../../../analyze/compare/compare_lines.ts";
export { comparePictures } from "../../../analyze/compare/pictures.ts";
export { unifiedDiff } from "../../../analyze/compare/unified_diff.ts";
export { wordRuns } from "../../../analyze/compare/word_changes.ts";
export { pictureChangeOf, regionOf, wordChangeOf } from "./changes.ts";
export { readVersion } from "./read_version.ts";
