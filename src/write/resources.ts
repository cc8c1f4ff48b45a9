import { latin1Bytes } from "../base/bytes.ts";
import type { EmbeddedFont } from "../fonts/embedded_font.ts";
import { StandardFont } from "../fonts/standard_font.ts";
import type { Font } from "../model/font.ts";
import type { TextItem } from "../model/frame.ts";
import type { Image } from "../model/image.ts";
import { flateStream } from "../pdf/file_writer.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { ref } from "../pdf/syntax.ts";
import { EmbeddedFontWriter } from "./embedded_font_writer.ts";
import { writeImage } from "./image_writer.ts";
import { StandardFontWriter } from "./standard_font_writer.ts";

export interface FontWriter {
  /** The operators that show the item's text, noting which glyphs are used. */
  show(item: TextItem): string;
  write(sink: ObjectSink, number: number): void;
}

type Category = "Font" | "XObject" | "ExtGState" | "Pattern" | "Shading";

/** The fonts, images, forms and paints of a document, each written once. A resource is named after its object number. */
export class Resources {
  #fonts = new Map<Font, { number: number; writer: FontWriter }>();
  #images = new Map<Image, number>();
  #shared = new Map<string, number>();
  #used = nothingUsed();

  constructor(readonly sink: ObjectSink, private readonly accessible = false) {}

  font(font: Font): { number: number; writer: FontWriter } {
    let entry = this.#fonts.get(font);
    if (!entry) {
      const writer = font instanceof StandardFont
        ? new StandardFontWriter(font)
        : new EmbeddedFontWriter(font as EmbeddedFont, this.accessible);
      this.#fonts.set(font, entry = { number: this.sink.reserve(), writer });
    }
    this.#used.Font.add(entry.number);
    return entry;
  }

  image(image: Image): number {
    if (!this.#images.has(image)) {
      this.#images.set(image, this.sink.reserve());
      writeImage(this.sink, this.#images.get(image)!, image);
    }
    this.#used.XObject.add(this.#images.get(image)!);
    return this.#images.get(image)!;
  }

  /** The number of an object, or of a stream with these entries. Equal ones are written once. */
  shared(body: string, content?: string): number {
    const key = content === undefined ? body : `${body}\n${content}`;
    let number = this.#shared.get(key);
    if (number === undefined) {
      this.#shared.set(key, number = this.sink.reserve());
      if (content === undefined) this.sink.object(number, body);
      else flateStream(this.sink, number, body, latin1Bytes(content));
    }
    return number;
  }

  /** The name by which the content that is being written may use an object. */
  name(category: Category, number: number): string {
    this.#used[category].add(number);
    return `/R${number}`;
  }

  /** The operator that sets these entries of the graphics state. */
  state(entries: string): string {
    return `${this.name("ExtGState", this.shared(`<<${entries}>>`))} gs\n`;
  }

  /** Whether the content that is being written has set an opacity, a mask or a blend mode. */
  get usesTransparency(): boolean {
    return this.#used.ExtGState.size > 0;
  }

  /** Writes the content of a form or a pattern, which has resources of its own. */
  apart(write: () => string): { content: string; Resources: string } {
    const outer = this.#used;
    this.#used = nothingUsed();
    const written = { content: write(), Resources: this.takeDictionary() };
    this.#used = outer;
    return written;
  }

  /** A resource dictionary of what has been used since the last one, so that no page carries another's images. */
  takeDictionary(): string {
    const categories = Object.entries(this.#used).filter(([, numbers]) => numbers.size).map(([category, numbers]) =>
      `/${category}<<${[...numbers].map((number) => `/R${number} ${ref(number)}`).join("")}>>`
    );
    this.#used = nothingUsed();
    return `<<${categories.join("")}>>`;
  }

  /** Fonts come last, once it is known which glyphs they need. */
  finish(): void {
    for (const { number, writer } of this.#fonts.values()) writer.write(this.sink, number);
  }
}

function nothingUsed(): Record<Category, Set<number>> {
  return { Font: new Set(), XObject: new Set(), ExtGState: new Set(), Pattern: new Set(), Shading: new Set() };
}
