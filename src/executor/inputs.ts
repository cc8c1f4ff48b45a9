import { fromBase64, sha256, utf8 } from "../base/bytes.ts";
import { fromDataUri } from "../base/data_uri.ts";
import { Failure } from "../base/failure.ts";
import { plural } from "../base/printable.ts";
import { documentDate } from "../host/clock.ts";
import type { Draft } from "../model/draft.ts";
import { Source } from "./fields.ts";
import type { PathPolicy } from "./path_policy.ts";
import { isDocumentId, type Store } from "./store.ts";
import type { Context, InputFile, InputPdf } from "./tool.ts";

const INLINE = "the inline data";
const SHORTEST_BASE64 = 64;
const LONGEST_PATH = 4096;

function couldBePath(text: string): boolean {
  return text.length <= LONGEST_PATH && !text.includes("\n");
}

/** What one call reads. Each file is read once, so that what was approved is what is used. */
export class Inputs {
  #files = new Map<string, InputFile>();
  #pathsRead = new Set<string>();
  #folders = new Map<string, Source[] | undefined>();
  #documents = new Set<string>();

  constructor(private readonly store: Store, readonly paths: PathPolicy) {}

  /** The real paths of the files read so far. */
  get pathsRead(): string[] {
    return [...this.#pathsRead];
  }

  /** Those, and the files behind the stored documents that were read. */
  get origins(): string[] {
    return [...this.pathsRead, ...[...this.#documents].flatMap((id) => [...this.store.originsOf(id)])];
  }

  /** For a person: where the content that the arguments name comes from, at any depth. */
  sourcesOf(value: unknown): string[] {
    const text = value instanceof Source ? value.text : value;
    if (typeof text === "string" && isDocumentId(text)) {
      const origins = [...this.store.originsOf(text)];
      return origins.length > 0 ? origins.map((origin) => `${origin} (by way of ${text})`) : [text];
    }
    if (value instanceof Source) {
      const inFolder = this.pdfsIn(value);
      if (inFolder) return [`${value.text} (a folder with ${plural(inFolder.length, "PDF")})`];
      const { path, name, bytes } = this.file(value);
      return [path ?? `${name}, ${plural(bytes.length, "byte")}`];
    }
    return typeof value === "object" && value ? Object.values(value).flatMap((inner) => this.sourcesOf(inner)) : [];
  }

  file({ text }: Source): InputFile {
    if (!this.#files.has(text)) this.#files.set(text, this.#resolve(text));
    const file = this.#files.get(text)!;
    if (file.path) this.#pathsRead.add(file.path);
    return file;
  }

  release({ text }: Source): void {
    this.#files.delete(text);
  }

  pdfsIn({ text }: Source): Source[] | undefined {
    if (!this.#folders.has(text)) {
      const found = couldBePath(text) && !/^data:/i.test(text) ? this.paths.pdfsIn(text) : undefined;
      this.#folders.set(text, found?.map((path) => new Source(path)));
    }
    return this.#folders.get(text);
  }

  async pdf({ document_id, source, password, keep_encryption }: Parameters<Context["pdf"]>[0]): Promise<InputPdf> {
    const opening = { password, keepEncryption: keep_encryption };
    const id = document_id || (source && isDocumentId(source.text) ? source.text : undefined);
    if (id === undefined) {
      if (source) return { ...this.file(source), ...opening };
      throw new Failure("no PDF was given", "pass document_id, or source as a path, a data: URI or base64");
    }
    const stored = this.store.get(id);
    this.#documents.add(id);
    if (stored instanceof Uint8Array) return { bytes: stored, name: id, ...opening };
    const { writeDocument } = await import("../write/document.ts");
    return { bytes: await writeDocument(stored, documentDate()), name: id };
  }

  draft(id: string): Draft {
    const stored = this.store.get(id);
    if (!(stored instanceof Uint8Array)) return stored;
    throw new Failure(
      `${id} is a finished PDF, which cannot be added to`,
      "build the new pages with create_pdf, then join the two with assemble_pdf",
    );
  }

  /** Changes whenever the arguments do, in any key order, or the content of anything that they name. */
  async fingerprint(args: Record<string, unknown>): Promise<string> {
    const describe = async (value: unknown): Promise<unknown> => {
      if (value instanceof Source) {
        if (this.pdfsIn(value)) return describe(this.pdfsIn(value));
        return isDocumentId(value.text) ? describe(value.text) : [value.text, await sha256(this.file(value).bytes)];
      }
      if (typeof value === "string" && isDocumentId(value)) {
        const stored = this.store.get(value);
        return [value, stored instanceof Uint8Array ? 0 : stored.revision];
      }
      if (typeof value !== "object" || value === null) return value;
      const entries = Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1);
      return Promise.all(entries.map(async ([key, inner]) => [key, await describe(inner)]));
    };
    return sha256(utf8(JSON.stringify(await describe(args))));
  }

  #resolve(text: string): InputFile {
    if (/^data:/i.test(text)) return { bytes: fromDataUri(text), name: INLINE };
    if (/^https?:\/\//i.test(text)) {
      throw new Failure(`cannot fetch ${text.slice(0, 200)}: nextpdf has no network`, "download it and pass the file");
    }
    const inline = text.length >= SHORTEST_BASE64 && !(couldBePath(text) && this.paths.exists(text)) &&
      fromBase64(text);
    if (inline) return { bytes: inline, name: INLINE };
    if (couldBePath(text)) return this.paths.read(text);
    throw new Failure(`the source (${text.length} characters) is not a data: URI, a path or base64`);
  }
}
