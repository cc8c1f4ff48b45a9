import type { EmbeddedFont } from "../fonts/embedded_font.ts";
import { StandardFont } from "../fonts/standard_font.ts";
import type { Font } from "../model/font.ts";
import type { TextItem } from "../model/frame.ts";
import type { Image } from "../model/image.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { dictionary, ref } from "../pdf/syntax.ts";
import { EmbeddedFontWriter } from "./embedded_font_writer.ts";
import { writeImage } from "./image_writer.ts";
import { StandardFontWriter } from "./standard_font_writer.ts";

export interface FontWriter {
  /** The operators that show the item's text, noting which glyphs are used. */
  show(item: TextItem): string;
  write(sink: ObjectSink, number: number): void;
}

/** The fonts and images of a document, each written once. A resource is named after its object number. */
export class Resources {
  #fonts = new Map<Font, { number: number; writer: FontWriter }>();
  #images = new Map<Image, number>();
  #used = { Font: new Set<number>(), XObject: new Set<number>() };

  constructor(private readonly sink: ObjectSink) {}

  font(font: Font): { number: number; writer: FontWriter } {
    let entry = this.#fonts.get(font);
    if (!entry) {
      const writer = font instanceof StandardFont
        ? new StandardFontWriter(font)
        : new EmbeddedFontWriter(font as EmbeddedFont);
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

  /** A resource dictionary of what has been used since the last one, so that no page carries another's images. */
  takeDictionary(): string {
    const [Font, XObject] = Object.values(this.#used).map((numbers) => {
      const named = [...numbers].map((number) => `/R${number} ${ref(number)}`).join("");
      numbers.clear();
      return named ? `<<${named}>>` : undefined;
    });
    return dictionary({ Font, XObject });
  }

  /** Fonts come last, once it is known which glyphs they need. */
  finish(): void {
    for (const { number, writer } of this.#fonts.values()) writer.write(this.sink, number);
  }
}
