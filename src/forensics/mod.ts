export { changesBetween, linesOnlyIn } from "./changes.ts";
export { disagreementsOf, type Orphan, orphansOf } from "./leftovers.ts";
export type { Revision, Unseen } from "./report.ts";
export { openRevision, revisionEnds } from "./revisions.ts";
