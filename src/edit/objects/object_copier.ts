import {
  get,
  getName,
  PDFArray,
  PDFDict,
  type PdfFile,
  PDFNull,
  type PDFObject,
  PDFRawStream,
  PDFRef,
} from "../../pdf/mod.ts";

/** Decides, of each dictionary that a copier meets, whether and in what form it is copied. */
export interface Adapter {
  admits(dict: PDFDict): boolean;
  /** The dictionary itself, or a changed clone. */
  adapt(dict: PDFDict): PDFDict;
}

/** Copies objects from one file into another, with all that they refer to short of pages, each once. */
export class ObjectCopier {
  private readonly copies = new Map<PDFObject, PDFObject>();
  private readonly pending: [PDFRef, PDFObject][] = [];

  constructor(private readonly source: PdfFile, private readonly target: PdfFile, private readonly adapter?: Adapter) {}

  has(original: PDFObject | undefined): boolean {
    return original !== undefined && this.copies.has(original);
  }

  /** Makes references to `original` lead to an object of the target instead, or by default to nothing. */
  redirect(original: PDFObject, to: PDFObject = PDFNull): void {
    this.copies.set(original, to);
  }

  /** Whether a resolved object would be copied, and not left out. */
  admits(original: PDFObject | undefined): boolean {
    if (!original || original === PDFNull) return false;
    if (this.copies.has(original)) return this.copies.get(original) !== PDFNull;
    return !(original instanceof PDFDict) || (this.adapter?.admits(original) ?? true);
  }

  copy(object: PDFObject): PDFObject {
    const copy = this.convert(object);
    // A queue, since chains such as an outline's are longer than the stack is deep.
    for (let next; (next = this.pending.pop());) this.target.set(next[0], this.convertDirect(next[1]));
    return copy;
  }

  /** As an indirect object even if it was not one, as for what many pages inherit. */
  copyShared(dict: PDFDict): PDFObject {
    if (!this.has(dict)) this.redirect(dict, this.target.add(this.copy(dict)));
    return this.copy(dict);
  }

  private convert(object: PDFObject): PDFObject {
    const value = this.source.resolve(object);
    if (!value) return PDFNull;
    const known = this.copies.get(value);
    if (known) return known;
    if (!this.admits(value)) return PDFNull;
    // A stray reference to a page that is not wanted would bring the whole document along.
    if (/^(Page|Pages|Catalog)$/.test(getName(value, "Type") ?? "") && object instanceof PDFRef) return PDFNull;
    if (!(object instanceof PDFRef) || !(isContainer(value))) return this.convertDirect(value);
    const ref = PDFRef.of(this.target.reserve());
    this.copies.set(value, ref);
    this.pending.push([ref, value]);
    return ref;
  }

  private convertDirect(object: PDFObject): PDFObject {
    if (object instanceof PDFRawStream) return PDFRawStream.of(this.convertDict(object.dict), object.contents);
    if (object instanceof PDFDict) return this.convertDict(object);
    if (object instanceof PDFArray) return this.target.context.obj(object.asArray().map((item) => this.convert(item)));
    return object;
  }

  private convertDict(dict: PDFDict): PDFDict {
    const copy = this.target.makeDict();
    for (const [key, value] of (this.adapter?.adapt(dict) ?? dict).entries()) {
      const converted = this.convert(value);
      if (converted !== PDFNull) copy.set(key, converted);
    }
    return copy;
  }
}

/** An entry that is a string, a name or a number, and so can stand in any dictionary of any file as it is. */
export function getSimple(owner: PDFObject | undefined, key: string): PDFObject | undefined {
  const value = get(owner, key);
  return value && !isContainer(value) ? value : undefined;
}

function isContainer(object: PDFObject): boolean {
  return object instanceof PDFDict || object instanceof PDFArray || object instanceof PDFRawStream;
}
