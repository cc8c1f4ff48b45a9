import type { Element } from "../model/element.ts";

/** Whether the document has a `<style>` or links to a sheet. */
export declare function bringsSheet(root: Element): boolean;
