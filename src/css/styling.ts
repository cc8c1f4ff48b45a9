// What a cascade has learnt that holds for any document with the same sheets. In a batch or a server, the next such
// document takes it over, which spares a short one a third of its time.
import { sameBytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { INITIAL_STYLE, type Style } from "../model/computed_style.ts";
import { attribute, type Element, textWithin } from "../model/element.ts";
import type { Size } from "../model/frame.ts";
import type { CascadeOptions, Loader, PageStyles } from "./cascade_types.ts";
import { documentRules, modeOf } from "./document_rules.ts";
import { sheetElements } from "./document_sheets.ts";
import { INITIAL_EXTRAS } from "./extras.ts";
import { looseBlock } from "./loose_block.ts";
import type { Block } from "./precedence.ts";
import { sharedStyles } from "./shared_styles.ts";
import type { Rules } from "./sheets/read_sheet.ts";
import { openSources, type Sources } from "./sources.ts";
import { tokenise } from "./syntax/tokens.ts";

type User = Pick<CascadeOptions, "loader" | "warn">;

/** What follows from the root element's style. */
interface OfRoot {
  viewport?: Size;
  pages: Map<string, PageStyles>;
}

const MOST_IDLE = 4;
const MOST_BYTES = 8_000_000;
/** Those that no document is using, the longest idle first. */
const idle = new Map<string, Styling>();

/** It serves one document at a time, through which alone it reads and warns. */
export class Styling {
  readonly sources: Sources;
  readonly rules: Rules;
  readonly initial: Style;
  readonly shared: ReturnType<typeof sharedStyles> = sharedStyles();
  /** Roughly what it holds on to. */
  bytes: number;
  /** False once it holds what is true of one document only. A warning is given once, so the next would miss it. */
  isGeneral: boolean = true;
  #user: User | undefined;
  readonly #reads: { url: string; base: string | undefined; file: ReturnType<Loader["read"]> }[] = [];
  /** Counts the documents that it has served. */
  #turn = 0;
  readonly #blocks = new Map<number, Map<string, { block: Block; line: number; turn: number }>>();
  readonly #ofRoots = new WeakMap<Style, OfRoot>();

  private constructor(private readonly key: string, options: CascadeOptions, holders: Element[]) {
    const { root, name, hasLines, loader, warn, base = {}, variables = {} } = options;
    this.#user = { loader, warn };
    this.bytes = key.length;
    this.sources = openSources({ name, hasLines, ...this.#relay() }, modeOf(root) === "quirks");
    this.rules = documentRules(options, holders, this.sources);
    const own = new Map(Object.entries(variables).map(([name, value]) => [name, tokenise(value)]));
    const extras = {
      ...INITIAL_EXTRAS,
      fontScale: base.fontSize ? 0 : 1,
      variables: { own, parent: undefined, registered: this.rules.registered },
    };
    this.initial = { ...INITIAL_STYLE, ...base, extras };
  }

  static for(options: CascadeOptions): Styling {
    const { root, loader, warn } = options;
    const holders = sheetElements(root), key = keyOf(options, holders), known = idle.get(key);
    idle.delete(key);
    if (!known || !known.#readsTheSame(loader)) return new Styling(key, options, holders);
    known.#user = { loader, warn };
    known.#turn++;
    known.rules.index.meet(root);
    return known;
  }

  /** Once nothing more is asked of the document's styles, not even their pictures. */
  release(): void {
    this.#user = undefined;
    if (!this.isGeneral || this.bytes + this.rules.index.bytes() > MOST_BYTES) return;
    this.sources.forgetPictures();
    this.rules.index.leave();
    idle.delete(this.key);
    idle.set(this.key, this);
    if (idle.size > MOST_IDLE) idle.delete(idle.keys().next().value!);
  }

  /** The declarations of an attribute. Their warnings name the first line on which this document has them. */
  blockOf(css: string, rank: number, line: number): Block {
    const blocks = this.#blocks.get(rank) ?? this.#blocks.set(rank, new Map()).get(rank)!;
    let known = blocks.get(css);
    if (!known) {
      const block = looseBlock(this.sources.inDocument(css, () => known!.line), rank);
      blocks.set(css, known = { block, line, turn: this.#turn });
    } else if (known.turn < this.#turn) Object.assign(known, { line, turn: this.#turn });
    return known.block;
  }

  ofRoot(style: Style): OfRoot {
    return this.#ofRoots.get(style) ?? this.#ofRoots.set(style, { pages: new Map() }).get(style)!;
  }

  #relay(): User {
    const read: Loader["read"] = (url, base) => {
      const file = this.#user!.loader.read(url, base);
      this.#reads.push({ url, base, file });
      this.bytes += file.bytes.length;
      return file;
    };
    return {
      loader: { read, picture: (url, base) => this.#user!.loader.picture(url, base) },
      warn: (message): void => {
        this.isGeneral = false;
        this.#user!.warn(message);
      },
    };
  }

  /** Each file is read again, since it may have changed, and this document may not be allowed to read it. */
  #readsTheSame(loader: Loader): boolean {
    try {
      return this.#reads.every(({ url, base, file }) => {
        const { path, bytes } = loader.read(url, base);
        return path === file.path && sameBytes(bytes, file.bytes);
      });
    } catch (error) {
      if (error instanceof Failure) return false;
      throw error;
    }
  }
}

/** All that a styling is made from, but for files. */
function keyOf(
  { root, name, hasLines, defaults, sheets, page, base, variables }: CascadeOptions,
  holders: Element[],
): string {
  const own = holders.map((element) => [
    element.tagName === "style" ? textWithin(element) : [attribute(element, "href")],
    attribute(element, "media"),
    element.line,
  ]);
  return JSON.stringify([modeOf(root), name, hasLines, own, sheets, page, base, variables]) + defaults;
}
