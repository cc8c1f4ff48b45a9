// Fragments to items.
export { paintPage } from "./page.ts";
export { paint } from "./stacking.ts";
