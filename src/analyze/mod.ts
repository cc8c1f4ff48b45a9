// find_pii.ts and compare/ are left out: each loads a library that reading text has no use for.
export { checkAccessibility } from "./accessibility.ts";
export { withComments } from "./commented_segments.ts";
export { quoteComments } from "./comments.ts";
export { termFinder } from "./find_terms.ts";
export { joinPages, toPassage } from "./join_pages.ts";
export { maskPii } from "./mask_pii.ts";
export { pageLabelOf } from "./page_label.ts";
export { boxesOf, contextOf, pageText, textOfBlocks } from "./page_text.ts";
export { plainText } from "./plain_text.ts";
export { readingOrder } from "./reading_order.ts";
export { pageSearch } from "./search_pages.ts";
export { segmentPages } from "./segment_pages.ts";
export { toMarkdown } from "./to_markdown.ts";
