// find_pii.ts and compare/ are left out: each loads a library that reading text has no use for.
export { checkAccessibility } from "./accessibility.ts";
export { termFinder } from "./find_terms.ts";
export { maskPii } from "./mask_pii.ts";
export { boxesOf, contextOf, pageText, textOfBlocks } from "./page_text.ts";
export { plainText } from "./plain_text.ts";
export { readingOrder } from "./reading_order.ts";
export { pageSearch } from "./search_pages.ts";
export { segmentPages } from "./segment_pages.ts";
export { toMarkdown } from "./to_markdown.ts";
