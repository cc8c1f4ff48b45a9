// Finds the documents that have all of some words, and ranks their passages by Okapi BM25.
import { enclose } from "../../model/box.ts";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { termFinder, type TermMatch } from "../find_terms.ts";
import type { TextRange } from "../folded_text.ts";
import { boxesOf, contextOf } from "../page_text.ts";
import { unpackText } from "./packed_text.ts";
import type { Match, SearchablePage } from "./searchable_page.ts";

interface Candidate {
  match: Match;
  /** How often it has each word. */
  counts: number[];
  length: number;
}

export interface RankedMatch extends Match {
  score: number;
  /** The words that its document has only elsewhere. */
  missing?: string[];
}

const [K1, B] = [1.2, 0.75];
/** In characters: a longer passage is quoted only around its words. */
const LONGEST_CONTEXT = 400;
/** A shorter word is found only whole; others also with an ending. */
const SHORTEST_STEM = 4;
/** Other scripts write prefixes, or whole phrases, without a space. */
const BOUNDED = /[\p{Lu}\p{Ll}\p{Nd}]/u;
/** A paragraph, or a row of a table. */
const PASSAGE = /\S[^]*?(?=\t\n|\n\n|$)/g;

/** Quotation marks keep a phrase together. In scripts without spaces, a dictionary finds the words. */
export function wordsOf(query: string): string[] {
  const words = [...query.matchAll(/["“]([^"“”]+)["”]|[^\s"“”]+/g)].flatMap(([word, phrase]) => {
    if (phrase || !UNSPACED_SCRIPT.test(word)) return phrase?.trim() ?? word.replace(/^[(,;]+|[),.;:!?]+$/g, "");
    const found = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(word)].filter((each) =>
      each.isWordLike
    );
    // A lone kana between words is a particle.
    return found.map(({ segment }) => segment).filter((each) => found.length === 1 || !/^\p{sc=Hiragana}$/u.test(each));
  });
  return [...new Map(words.filter(Boolean).map((word) => [word.toLowerCase(), word])).values()];
}

function isWord(text: string, { term, start, end }: TermMatch): boolean {
  const joins = (at: number): boolean => BOUNDED.test(text[at - 1] ?? "") && BOUNDED.test(text[at] ?? "");
  return !joins(start) && (!joins(end) || (term.length >= SHORTEST_STEM && !/\d/.test(text[end - 1])));
}

function quote(text: string, passage: TextRange, hits: TermMatch[]): string {
  const page = { text: text.slice(passage.start, passage.end), glyphs: [] };
  const around = (start: number, end: number): string =>
    contextOf([{ page, start: start - passage.start, end: end - passage.start }]);
  if (page.text.length <= LONGEST_CONTEXT) return around(passage.start, passage.end);
  const firsts = [...Map.groupBy(hits, ({ term }) => term).values()].map(([first]) => first);
  const [{ start }, { end }] = [firsts[0], firsts.at(-1)!];
  return end - start <= LONGEST_CONTEXT
    ? around(start, end)
    : firsts.map((hit) => around(hit.start, hit.end)).join(" … ");
}

export class WordSearch<Document> {
  readonly #find;
  readonly #candidates = new Map<Document, Candidate[]>();
  #passages = 0;
  #characters = 0;

  constructor(private readonly words: readonly string[]) {
    this.#find = termFinder(words);
  }

  add(document: Document, { index, label, text, remarks }: SearchablePage): void {
    const page = { index, label }, own = unpackText(text);
    this.#note(document, own.text, (passage) => ({ page, box: enclose(boxesOf(own, passage)) }));
    for (const { text, box, comment } of remarks) this.#note(document, text, () => ({ page, box, comment }));
  }

  #note(document: Document, text: string, place: (passage: TextRange) => Omit<Match, "context">): void {
    const all = this.#find(text).filter((hit) => isWord(text, hit)).sort((a, b) => a.start - b.start);
    let next = 0;
    for (const { index: start, 0: { length } } of text.matchAll(PASSAGE)) {
      const passage = { start, end: start + length }, hits = [];
      while (all[next]?.start < passage.end) hits.push(all[next++]);
      this.#passages++;
      this.#characters += length;
      if (hits.length === 0) continue;
      const terms = hits.map(({ term }) => term),
        counts = this.words.map((word) => terms.filter((term) => term === word).length);
      if (!this.#candidates.has(document)) this.#candidates.set(document, []);
      this.#candidates.get(document)!.push({
        match: { ...place(passage), context: quote(text, passage, hits) },
        counts,
        length,
      });
    }
  }

  /**
   * The passages that have every word, the best first. After them, for each document that has the words only apart,
   * the best passage for each word.
   */
  ranked(): [Document, RankedMatch][] {
    const everywhere = [...this.#candidates.values()].flat(), usualLength = this.#characters / this.#passages;
    const rarity = this.words.map((_, word) => {
      const having = everywhere.filter(({ counts }) => counts[word] > 0).length;
      return Math.log(1 + (this.#passages - having + 0.5) / (having + 0.5));
    });
    const rank = ({ match, counts, length }: Candidate): RankedMatch => {
      const damping = K1 * (1 - B + B * length / usualLength), missing = this.words.filter((_, word) => !counts[word]);
      const score = counts.reduce((sum, count, word) => sum + rarity[word] * count * (K1 + 1) / (count + damping), 0);
      return { ...match, score, ...missing.length > 0 && { missing } };
    };
    return [...this.#candidates].flatMap(([document, candidates]) => {
      const matches = candidates.map(rank).sort((a, b) => b.score - a.score),
        whole = matches.filter(({ missing }) => !missing);
      const best = whole.length > 0
        ? whole
        : this.words.map((word) => matches.find(({ missing }) => !missing!.includes(word)));
      return best.includes(undefined!)
        ? []
        : [...new Set(best)].map((match): [Document, RankedMatch] => [document, match!]);
    }).sort(([, a], [, b]) => +!!a.missing - +!!b.missing || b.score - a.score);
  }
}
