import { Failure, PolicyFailure } from "../../base/failure.ts";
import type { Loader } from "../../css/mod.ts";
import type { ReadPicture } from "../../images/read_picture.ts";
import { barcodePicture } from "../../layout/barcode_picture.ts";
import { isBarcodeUrl } from "../../model/barcode.ts";
import type { Style } from "../../model/computed_style.ts";
import { checkImageColors, type Conformance } from "../../model/conformance.ts";
import { attribute, type Element, forEachElement } from "../../model/element.ts";
import type { Picture } from "../../model/picture.ts";
import type { Drawings } from "./drawings.ts";

export interface PictureSources {
  read: Loader["read"];
  /** Formulas and charts. */
  drawings: Drawings;
  conformance: Conformance[];
  /** Of bitmaps, in place of their own resolution. */
  pixelsPerInch: number | undefined;
  /** Where an element stands, for messages. */
  placeOf(element: Element): string;
  warn(message: string): void;
}

/** The pictures of one call, each read once. */
export class Pictures {
  readonly all: Picture[] = [];
  #byFile = new Map<Uint8Array, Picture>();
  #readPicture: ReadPicture | undefined;
  #barcodes: typeof import("../../images/barcode.ts") | undefined;
  #vector: typeof import("../../vector/mod.ts") | undefined;

  constructor(private readonly sources: PictureSources) {}

  /** Loads the readers that the document could need. It comes before any picture is asked for. */
  async prepare(root: Element, sheetsNameFiles: boolean): Promise<void> {
    const urls: string[] = [];
    let draws = false;
    forEachElement(root, (element) => {
      draws ||= element.tagName === "svg";
      if (/^(img|object|embed|video|input)$/.test(element.tagName)) {
        urls.push(...["src", "data", "poster", "srcset"].flatMap((name) => attribute(element, name) ?? []));
      }
    });
    if (draws) this.#vector = await import("../../vector/mod.ts");
    const files = urls.filter((url) => !isBarcodeUrl(url));
    if (files.length < urls.length) this.#barcodes = await import("../../images/barcode.ts");
    if (files.length === 0 && !sheetsNameFiles) return;
    const { loadPictureReader } = await import("../../images/read_picture.ts");
    this.#readPicture = await loadPictureReader(sheetsNameFiles ? undefined : files);
  }

  /** For a sheet, which makes a warning of any failure. */
  at(url: string, base: string | undefined): Picture {
    return this.#checked(this.#load(url, base), url);
  }

  /** For an element. What a standard or the server's policy forbids is still an error. */
  of(element: Element, url: string | undefined, style: Style): Picture | undefined {
    const { read, drawings, warn, placeOf } = this.sources;
    if (url && isBarcodeUrl(url)) return this.#barcode(url, placeOf(element));
    let picture: Picture;
    try {
      if (drawings.has(element)) this.all.push(picture = drawings.get(element)!(style));
      else if (element.tagName === "svg") {
        this.all.push(picture = this.#vector!.svgPicture(element, { read, warn, placeOf, style }));
      } else if (url) picture = this.#load(url, element.file);
      else throw new Failure("it has no src");
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof PolicyFailure) throw error;
      const what = attribute(element, "alt") ? "is replaced by its alt text" : "is left out";
      return void warn(`${placeOf(element)}an image ${what}: ${error.message}`);
    }
    return this.#checked(picture, url ?? "an <svg>");
  }

  /** A label or an invoice is useless without its code, so one that cannot be made is an error. */
  #barcode(url: string, place: string): Picture {
    try {
      return barcodePicture(this.#barcodes!.barcodeAt(url), (message) => this.sources.warn(place + message));
    } catch (error) {
      throw error instanceof Failure ? new Failure(place + error.message, error.hint) : error;
    }
  }

  #load(url: string, base: string | undefined): Picture {
    const { read, warn, pixelsPerInch } = this.sources;
    const { path, bytes } = read(url, base);
    if (!this.#byFile.has(bytes)) {
      const picture = this.#readPicture!(bytes, path, { read, warn, pixelsPerInch });
      this.#byFile.set(bytes, picture);
      this.all.push(picture);
    }
    return this.#byFile.get(bytes)!;
  }

  #checked(picture: Picture, url: string): Picture {
    for (const image of picture.image ? [picture.image] : picture.images ?? []) {
      checkImageColors(this.sources.conformance, image, /^data:/i.test(url) ? "the inline data" : url);
    }
    return picture;
  }
}
