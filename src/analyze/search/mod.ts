export { phraseSearch } from "./phrase_search.ts";
export { bytesOf, type Match, type SearchablePage, searchablePage } from "./searchable_page.ts";
export { type RankedMatch, WordSearch, wordsOf } from "./word_search.ts";
