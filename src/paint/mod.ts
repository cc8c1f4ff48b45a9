// Fragments to items.
export { bleedBox, paintPage } from "./page.ts";
export { paint } from "./stacking.ts";
