// The keys file has one JSON object a line: a key, or the revocation of one. It is only ever appended to, so two
// commands that run at once cannot undo each other's work.
import { createHash, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { utf8 } from "../base/bytes.ts";
import { decodeText } from "../base/decode_text.ts";
import { Failure, failureAt, messageOf, quote } from "../base/failure.ts";
import { parseJson } from "../base/parse_data.ts";
import { printable } from "../base/printable.ts";
import { validate } from "../base/validate.ts";
import { now } from "../host/clock.ts";
import { appendFile, fileInfo, readFile } from "../host/files.ts";
import { randomHex } from "../host/random.ts";
import { writeStderr } from "../host/stdio.ts";

const KEY_FORM = /^npk_live_([a-z\d]{8})_\w+$/i;

const id = z.string().regex(/^[a-z\d]{8}$/i, "must be 8 letters or digits");
const keyLine = z.strictObject({
  id,
  sha256: z.string().regex(/^[a-f\d]{64}$/, "must be 64 hexadecimal digits"),
  name: z.string().optional(),
  tools: z.array(z.string()).optional(),
  created: z.string().optional(),
});
const revocationLine = z.strictObject({ revoke: id, at: z.string().optional() });

export type ApiKey = z.output<typeof keyLine> & { revoked: boolean };

function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function readKeys(path: string): Map<string, ApiKey> {
  const keys = new Map<string, ApiKey>();
  for (const [at, text] of decodeText(readFile(path), path).split("\n").entries()) {
    if (!text.trim()) continue;
    try {
      const given = parseJson(text, "it");
      const line = validate(Object.hasOwn(given ?? {}, "revoke") ? revocationLine : keyLine, given, { noun: "field" });
      if ("revoke" in line) keyIn(keys, line.revoke).revoked = true;
      else if (keys.has(line.id)) throw new Failure(`the id ${line.id} is taken`);
      else keys.set(line.id, { ...line, revoked: false });
    } catch (error) {
      throw failureAt(`${path}, line ${at + 1}`, error);
    }
  }
  return keys;
}

function keyIn(keys: Map<string, ApiKey>, id: string): ApiKey {
  const key = keys.get(id);
  if (key) return key;
  throw new Failure(`there is no key with the id ${quote(id)}`, "the id is the 8 characters after npk_live_");
}

function append(path: string, line: object): void {
  const endsLine = !fileInfo(path)?.size || readFile(path).at(-1) === 0x0a;
  appendFile(path, utf8(`${endsLine ? "" : "\n"}${JSON.stringify(line)}\n`), 0o600);
}

/** Gives the key itself, which is stored nowhere. */
export function addKey(path: string, about: Pick<ApiKey, "name" | "tools">): { id: string; key: string } {
  const taken = fileInfo(path) ? readKeys(path) : new Map();
  let id: string;
  do id = randomHex(8); while (taken.has(id));
  const key = `npk_live_${id}_${randomHex(64)}`;
  append(path, { id, sha256: hashOf(key), ...about, created: now().toISOString() });
  return { id, key };
}

export function revokeKey(path: string, id: string): void {
  if (!keyIn(readKeys(path), id).revoked) append(path, { revoke: id, at: now().toISOString() });
}

/** The keys as the file has them at this moment. */
export class Keyring {
  #keys = new Map<string, ApiKey>();
  #version: string | undefined;
  #isReadable = true;

  constructor(private readonly path: string) {
    if (fileInfo(path) && readKeys(path).values().some((key) => !key.revoked)) return;
    throw new Failure(`${path} holds no key that is in force`, `make one: nextpdf api-key --keys ${path}`);
  }

  get isReadable(): boolean {
    this.#follow();
    return this.#isReadable;
  }

  find(offered: string): ApiKey | undefined {
    // A revocation may stand in the line that cannot be read, so no key holds until the file is mended.
    if (!this.isReadable) throw new Failure("the server cannot read its keys", undefined, "unavailable");
    const key = this.#keys.get(KEY_FORM.exec(offered)?.[1] ?? "");
    return key && timingSafeEqual(utf8(hashOf(offered)), utf8(key.sha256)) && !key.revoked ? key : undefined;
  }

  #follow(): void {
    const info = fileInfo(this.path);
    const version = `${info?.ino} ${info?.size} ${info?.mtime?.getTime()}`;
    if (version === this.#version) return;
    this.#version = version;
    try {
      this.#keys = readKeys(this.path);
      this.#isReadable = true;
    } catch (error) {
      this.#isReadable = false;
      writeStderr(`nextpdf: warning: no key is accepted until this is mended: ${printable(messageOf(error))}\n`);
    }
  }
}
