// What a reader would take for a term, though it is not one: a part of a name, its words in another order, a misreading.
import { distance } from "fastest-levenshtein";
import { isLowerCase, type NameWord, nameWordsOf, squareNamesOf, WORD } from "./terms/name_words.ts";
import { isOrdinary, TITLES } from "./terms/ordinary_words.ts";
import { skeletonOf } from "./terms/spelling.ts";

export interface Lookalike<Place> {
  term: string;
  text: string;
  places: Place[];
}

interface Token {
  text: string;
  key: string;
  start: number;
  end: number;
}

/** Lengths from which a word is known by a part, in lower case, with one wrong letter, in another word, with two wrong. */
const [FRAGMENT, ANY_CASE, ONE_WRONG, EMBEDDED, TWO_WRONG] = [5, 5, 5, 7, 9];
/** A whole term is sought under any spacing and punctuation from this length. */
const SHORTEST_SHAPE = 7;
const DETERMINERS = new Set("the a an this that each any our your their its such".split(" "));
const HYPHENATED = /(?<!\p{L})(\p{L}+)-\n+(\p{Ll}+)/gu;

const CONFUSED: Record<string, string> = { rn: "m", vv: "w", cl: "d", 0: "o", 1: "l", i: "l", 5: "s", 8: "b" };

/** The same for letters that character recognition takes for one another. */
function shapeOf(key: string): string {
  return key.replace(/rn|vv|cl|[01i58]/g, (letters) => CONFUSED[letters]);
}

function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(WORD), ({ index, 0: word }) => (
    { text: word, key: skeletonOf(word), start: index, end: index + word.length }
  ));
}

function resembles(written: string, key: string, name: string): boolean {
  const lowerCase = isLowerCase(written);
  if (key === name) return !lowerCase || name.length >= ANY_CASE;
  // What a line break left of it.
  if (key.length >= FRAGMENT && 2 * key.length >= name.length && (name.startsWith(key) || name.endsWith(key))) {
    return true;
  }
  if (name.length >= EMBEDDED && key.includes(name)) return true;
  // Short words of other languages differ by one letter, and only a capital tells a name from them.
  if (name.length < (/^\p{Lu}/u.test(written) ? ONE_WRONG : TWO_WRONG - 1)) return false;
  const allowed = name.length >= TWO_WRONG && !lowerCase ? 2 : 1;
  return Math.abs(key.length - name.length) <= allowed + 1 &&
    (distance(key, name) <= allowed || distance(shapeOf(key), shapeOf(name)) <= allowed - 1);
}

/** Collects the lookalikes of terms in texts from which the terms themselves are gone. */
export class Lookalikes<Place> {
  private readonly distinctive: NameWord[];
  private readonly weak: Map<string, NameWord[]>;
  private readonly squareNames: { term: string; name: string }[];
  private readonly shapes: { term: string; shape: string }[] = [];
  private readonly verdicts = new Map<string, string[]>();
  private readonly inLowerCase = new Set<string>();
  /** One with `unless` does not count in a document that has that word in lower case. */
  private readonly found = new Map<string, { term: string; text: string; places: Set<Place>; unless?: string }>();

  /** For each term, the spellings in which it was found. */
  constructor(terms: ReadonlyMap<string, readonly string[]>) {
    const words = [...terms].flatMap(([term, spellings]) => {
      const own = nameWordsOf(term, spellings), shape = shapeOf(skeletonOf(term));
      if (shape.length >= SHORTEST_SHAPE && (own.length > 0 || /\d/.test(term))) this.shapes.push({ term, shape });
      return own;
    });
    this.distinctive = words.filter((word) => word.distinctive);
    this.weak = Map.groupBy(words.filter((word) => !word.distinctive && word.fellows.length > 0), ({ key }) => key);
    this.squareNames = [...terms.keys()].flatMap((term) => squareNamesOf(term).map((name) => ({ term, name })));
  }

  note(source: string, place: Place): void {
    if (this.distinctive.length + this.weak.size + this.squareNames.length + this.shapes.length === 0) return;
    const text = source.replace(/(?<=\p{L})-\n+(?=\p{Ll})/gu, ""), tokens = tokensOf(text);
    const add = (term: string, written: string, unless?: string): void => {
      const text = written.replace(/\s+/g, " "), id = `${term}\n${text}\n${unless}`;
      if (!this.found.has(id)) this.found.set(id, { term, text, places: new Set(), unless });
      this.found.get(id)!.places.add(place);
    };
    tokens.forEach((token, at) => {
      for (const term of this.termsLike(token)) add(term, token.text);
      if (isLowerCase(token.text)) return void (this.weak.has(token.key) && this.inLowerCase.add(token.key));
      for (const word of this.weak.get(token.key) ?? []) {
        const companion = companionOf(word, text, tokens, at);
        if (companion) {
          add(word.term, text.slice(Math.min(token.start, companion.start), Math.max(token.end, companion.end)));
        } else if (word.isLast && standsAsName(text, tokens, at)) add(word.term, token.text, token.key);
      }
    });
    // What is read after a hyphen at a line's end may be another cell's or column's.
    for (const [, head, tail] of source.matchAll(HYPHENATED)) {
      const [whole] = tokensOf(head + tail);
      if (isOrdinary(whole.key) || this.termsLike(whole).length > 0) continue;
      for (const half of tokensOf(`${head} ${tail}`)) for (const term of this.termsLike(half)) add(term, half.text);
    }
    for (const { term, start, end } of this.sameShapes(tokens)) add(term, text.slice(start, end));
    const unbroken = this.squareNames.length > 0 ? text.normalize("NFKC").replace(/\n/g, "") : "";
    for (const { term, name } of this.squareNames) if (unbroken.includes(name)) add(term, name);
  }

  all(): Lookalike<Place>[] {
    return [...this.found.values()].filter(({ unless }) => !unless || !this.inLowerCase.has(unless))
      .map(({ term, text, places }) => ({ term, text, places: [...places] }));
  }

  private termsLike({ text, key }: Token): string[] {
    if (!this.verdicts.has(text)) {
      const pieces = text.split(/\p{N}+|(?<=\p{Ll})(?=\p{Lu})/u).filter((piece) => piece && piece !== text);
      const forms = [[text, key], ...pieces.map((piece) => [piece, skeletonOf(piece)])]
        .filter(([, key]) => !isOrdinary(key));
      const alike = this.distinctive.filter((word) => forms.some(([form, key]) => resembles(form, key, word.key)));
      this.verdicts.set(text, alike.map(({ term }) => term));
    }
    return this.verdicts.get(text)!;
  }

  /** Runs of whole words that look like a term once their spaces and punctuation are out. */
  private *sameShapes(tokens: Token[]): Generator<{ term: string; start: number; end: number }> {
    if (this.shapes.length === 0) return;
    const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
    let all = "";
    for (const { key, start, end } of tokens) {
      starts.set(all.length, start);
      all += shapeOf(key);
      ends.set(all.length, end);
    }
    for (const { term, shape } of this.shapes) {
      for (let at = 0; (at = all.indexOf(shape, at)) >= 0; at++) {
        const [start, end] = [starts.get(at), ends.get(at + shape.length)];
        if (start !== undefined && end !== undefined) yield { term, start, end };
      }
    }
  }
}

/** The word that makes a name of an ordinary one: "Mr Brown", "M. Brown", "Brown, Mark", "Mark A. Brown", "Li Wv". */
function companionOf({ fellows, isLast }: NameWord, text: string, tokens: Token[], at: number): Token | undefined {
  const isFellow = ({ key }: Token): boolean => fellows.includes(key);
  const isMisread = ({ key }: Token): boolean =>
    !isOrdinary(key) && key.length > 1 && fellows.some((fellow) => distance(shapeOf(key), shapeOf(fellow)) <= 1);
  const isInitial = ({ key, end }: Token): boolean =>
    key.length === 1 && text[end] === "." && fellows.some((fellow) => fellow[0] === key);
  const [before, after, second] = [-1, 1, 2].map((step) => {
    const other = tokens[at + step];
    return other && !isLowerCase(other.text) ? other : undefined;
  });
  if (before && (TITLES.has(before.key) || isMisread(before) || (isLast && isInitial(before)))) return before;
  if (after && (isFellow(after) || isMisread(after) || (isLast && isInitial(after)))) return after;
  return after && second && isFellow(second) ? second : undefined;
}

/** As in "Brown said so", and not in "the Bank" or "Western Bank". */
function standsAsName(text: string, tokens: Token[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  const isJoinedTo = (other: Token | undefined): boolean =>
    !!other && /^[ \n-]$/.test(text.slice(Math.min(other.end, token.end), Math.max(other.start, token.start)));
  if (isJoinedTo(before) && (DETERMINERS.has(before.key) || !isLowerCase(before.text))) return false;
  return !(isJoinedTo(after) && !isLowerCase(after.text));
}
