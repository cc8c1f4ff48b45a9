// Fragments to items.
export { bleedBox, paintPage } from "./page.ts";
export { paint } from "./stacking.ts";
export { overflowShape } from "./clips.ts";
export { transformOf } from "./transforms.ts";
