import { latin1Bytes, latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { DamagedStream, deflate } from "../base/zlib.ts";
import { getDict, getName, getNumber, getRaw, put } from "./entries.ts";
import type { ObjectSink } from "./object_sink.ts";
import {
  fromLiteral,
  type Literal,
  type LiteralDict,
  PDFContext,
  PDFDict,
  PDFNull,
  type PDFObject,
  PDFRawStream,
  PDFRef,
} from "./objects.ts";
import { Parser } from "./parser.ts";
import { MAX_OBJECTS, readXref, type Xref } from "./read_xref.ts";
import { rebuildXref } from "./rebuild_xref.ts";
import { Damage } from "./scanner.ts";
import { type Credential, openSecurity } from "./security/open_security.ts";
import { crypt, type Security } from "./security/security.ts";
import { sameObject } from "./serialize.ts";
import { type Decrypt, StoredObjects } from "./stored_objects.ts";

/**
 * An open PDF. An object is parsed when first asked for and then keeps its identity, so change it in place: saving
 * finds what differs. The original bytes are never touched.
 */
export class PdfFile implements ObjectSink {
  readonly context: PDFContext = PDFContext.create();
  /** /Root, /Info, /ID and /Encrypt. */
  readonly trailer: PDFDict = this.context.obj({});
  /** One more than the highest object number. */
  size = 1;
  private readonly stored: StoredObjects;
  private headerVersion?: string;
  private readonly loaded = new Map<PDFRef, PDFObject | undefined>();

  /** `damage` says why the cross-references had to be rebuilt, if they had. */
  constructor(readonly bytes: Uint8Array, readonly xref: Xref, readonly damage?: string, readonly security?: Security) {
    const decrypt: Decrypt | undefined = security &&
      ((ref, object) => ref === getRaw(this.trailer, "Encrypt") ? object : crypt(security, "decrypt", ref, object));
    this.stored = new StoredObjects(bytes, xref, this.context, decrypt);
    // Every `lookup` in pdf-lib ends in this map; answering for it makes them all lazy.
    Object.assign(this.context, { indirectObjects: { get: (ref: PDFRef) => this.resolve(ref) } });
    // The newest trailer of a linearized file may hold only /Size.
    const newest = xref.trailers.find((trailer) => getRaw(trailer, "Root"));
    for (const key of ["Root", "Info", "ID", "Encrypt"]) {
      const value = getRaw(newest, key);
      if (value) put(this.trailer, key, this.parse(value.toString()));
    }
    for (const number of xref.entries.keys()) this.size = Math.max(this.size, number + 1);
    const declared = getNumber(xref.trailers[0], "Size") ?? 0;
    if (Number.isInteger(declared) && declared <= MAX_OBJECTS) this.size = Math.max(this.size, declared);
  }

  get encrypted(): boolean {
    return getRaw(this.trailer, "Encrypt") !== undefined;
  }

  /** Until `unlock`, the strings and streams of an encrypted file cannot be read, nor the objects kept in its streams. */
  get locked(): boolean {
    return this.encrypted && !this.security;
  }

  get catalog(): PDFDict {
    const catalog = getDict(this.trailer, "Root");
    if (!catalog) throw new Damage("it has no catalog");
    return catalog;
  }

  /** Such as "1.7": the header's, or the catalog's if that is later. */
  get version(): string {
    const header = this.headerVersion ??= findHeader(this.bytes)?.version ?? "1.7";
    const stated = this.locked ? "" : getName(this.catalog, "Version") ?? "";
    return /^\d\.\d$/.test(stated) && stated > header ? stated : header;
  }

  /** Follows references. Undefined for null, and for an object that does not exist. */
  resolve(object: PDFObject | undefined): PDFObject | undefined {
    for (let hops = 0; object instanceof PDFRef; hops++) {
      if (hops > LIMITS.nesting) return undefined;
      object = this.load(object);
    }
    return object === PDFNull ? undefined : object;
  }

  /** The object that `ref` names, even if that is another reference. */
  load(ref: PDFRef): PDFObject | undefined {
    if (!this.loaded.has(ref)) this.loaded.set(ref, this.stored.read(ref));
    return this.loaded.get(ref);
  }

  /** Every object that the cross-references list, reachable or not. */
  storedRefs(): PDFRef[] {
    return [...this.xref.entries.keys()].flatMap((number) => this.stored.refOf(number) ?? []);
  }

  /** The objects that were added, replaced or changed in place. */
  changes(): [PDFRef, PDFObject][] {
    return [...this.loaded].filter((pair): pair is [PDFRef, PDFObject] =>
      pair[1] !== undefined && !sameObject(pair[1], this.stored.read(pair[0]))
    );
  }

  set(ref: PDFRef, value: Literal): void {
    this.loaded.set(ref, fromLiteral(this.context, value));
  }

  add(value: Literal): PDFRef {
    const ref = PDFRef.of(this.reserve());
    this.set(ref, value);
    return ref;
  }

  makeDict(entries: LiteralDict = {}): PDFDict {
    return this.context.obj(entries);
  }

  /** A compressed stream of `data`, to `add` or `set`. Given another stream's dictionary, it keeps all but the filters. */
  makeStream(entries: LiteralDict | PDFDict, data: Uint8Array): PDFRawStream {
    const dict = entries instanceof PDFDict ? entries.clone(this.context) : this.makeDict(entries);
    put(dict, "Filter", "FlateDecode");
    for (const key of ["DecodeParms", "DL", "Length"]) put(dict, key, undefined);
    return PDFRawStream.of(dict, deflate(data));
  }

  /** One object from PDF syntax; its references mean objects of this file. */
  parse(syntax: string): PDFObject {
    return new Parser(latin1Bytes(syntax), 0, this.context).object();
  }

  reserve(): number {
    return this.size++;
  }

  object(number: number, body: string): void {
    this.set(PDFRef.of(number), this.parse(body));
  }

  stream(number: number, entries: string, data: Uint8Array): void {
    this.set(PDFRef.of(number), PDFRawStream.of(this.parse(`<<${entries}>>`) as PDFDict, data));
  }
}

export function findHeader(bytes: Uint8Array): { offset: number; version?: string } | undefined {
  const found = /%PDF-(\d\.\d)?/.exec(latin1Text(bytes.subarray(0, 1032)));
  return found ? { offset: found.index, version: found[1] } : undefined;
}

/** For an earlier revision, pass the bytes up to its end. */
export function openPdf(bytes: Uint8Array): PdfFile {
  const header = findHeader(bytes);
  if (!header) throw new Failure("this is not a PDF: it has no %PDF- header");
  let damage: string | undefined;
  // Offsets count from the header (7.5.2), but a program that puts bytes before it may have counted those too.
  for (const origin of new Set([header.offset, 0])) {
    try {
      return withPages(new PdfFile(bytes, readXref(bytes, origin)));
    } catch (error) {
      if (!(error instanceof Damage || error instanceof DamagedStream)) throw error;
      damage ??= error instanceof Damage ? error.problem : error.message;
    }
  }
  return withPages(new PdfFile(bytes, rebuildXref(bytes, header.offset), damage));
}

/** The file with its objects decrypted as they are read; the same file, if it is not locked. */
export function unlock(file: PdfFile, credential: Credential): PdfFile {
  if (!file.locked) return file;
  const { bytes, xref, damage } = file;
  const security = openSecurity(file, credential);
  // The first scan could not see into the object streams.
  const found = damage
    ? rebuildXref(bytes, xref.origin, (ref, object) => crypt(security, "decrypt", ref, object))
    : xref;
  return withPages(new PdfFile(bytes, found, damage, security));
}

function withPages(file: PdfFile): PdfFile {
  if (!file.locked && !getDict(file.catalog, "Pages")) throw new Damage("it has no page tree");
  return file;
}

/** A file with a catalog and no pages, to fill and then `rewrite`. */
export function emptyPdf(version: string): PdfFile {
  const xref: Xref = { entries: new Map(), trailers: [], kind: version < "1.5" ? "table" : "stream", origin: 0 };
  const file = new PdfFile(latin1Bytes(`%PDF-${version}\n`), xref);
  put(file.trailer, "Root", file.add({ Type: "Catalog", Pages: file.add({ Type: "Pages", Kids: [], Count: 0 }) }));
  return file;
}
