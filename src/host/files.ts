import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { chunksOf, type Output } from "../base/output.ts";
import { dirname, join } from "../base/path.ts";
import { grantedPath, isGranted, isRoot, orUndefined } from "./paths.ts";
import { randomHex } from "./random.ts";
import { readToEnd, tooLarge } from "./stdio.ts";

const REASONS: Record<string, string> = {
  NotFound: "no such file or folder",
  IsADirectory: "it is a folder",
  NotADirectory: "a part of the path is not a folder",
  AlreadyExists: "a part of the path is not a folder",
  PermissionDenied: "the system denies permission",
};

/** From this size on it matters that `Deno.readFileSync` holds a file twice. */
const LARGE_FILE = 1 << 20;

function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof Failure) throw error;
    // Deno refuses network drives and devices to all but a program with every permission.
    if (/requires all access/i.test(messageOf(error))) {
      throw new Failure(
        `cannot ${verb} ${path}: this program may not use network drives or devices`,
        `use a local disk, or - for ${verb === "read" ? "stdin" : "stdout"}`,
      );
    }
    const reason = REASONS[(error as Error).name] ?? messageOf(error).replace(/ \(os error.*/s, "").toLowerCase();
    throw new Failure(`cannot ${verb} ${path}: ${reason}`);
  }
}

/** Undefined where nothing is there, or where the program may not look. */
export function fileInfo(path: string): Deno.FileInfo | undefined {
  return orUndefined(() => Deno.statSync(path));
}

export function readFile(path: string): Uint8Array {
  const real = grantedPath("read", path);
  return attempt("read", path, () => {
    const info = Deno.statSync(real);
    if (info.size > LIMITS.inputFileBytes) throw tooLarge(path);
    if (info.isDirectory || (info.isFile && info.size < LARGE_FILE)) return Deno.readFileSync(real);
    const file = Deno.openSync(real);
    try {
      return info.isFile ? readInPlace(file) : readToEnd(file, path);
    } finally {
      file.close();
    }
  });
}

function readInPlace(file: Deno.FsFile): Uint8Array {
  const bytes = new Uint8Array(file.statSync().size);
  let done = 0;
  for (let count; done < bytes.length && (count = file.readSync(bytes.subarray(done)));) done += count;
  return bytes.subarray(0, done);
}

/** Opens a file for reading parts of it, so that a large one is not loaded whole. */
export function readParts<T>(path: string, use: (read: (offset: number, length: number) => Uint8Array) => T): T {
  const file = attempt("read", path, () => Deno.openSync(grantedPath("read", path)));
  try {
    return use((offset, length) => {
      const part = new Uint8Array(length);
      file.seekSync(offset, Deno.SeekMode.Start);
      return part.subarray(0, file.readSync(part) ?? 0);
    });
  } finally {
    file.close();
  }
}

/** Every file under a folder, in a stable order. Links to folders are not followed. */
export function listFiles(folder: string): string[] {
  const entries = attempt("read", folder, () => [...Deno.readDirSync(grantedPath("read", folder))]);
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory ? listFiles(path) : [path];
  }).sort();
}

/**
 * The PDFs in a folder and those under it, in a stable order. Hidden folders and node_modules are passed over, and links
 * to folders are not followed. A folder that cannot be read is listed in their place, so that reading it tells why.
 */
export function listPdfs(folder: string): string[] {
  const entries = attempt("read", folder, () => [...Deno.readDirSync(grantedPath("read", folder))]);
  return entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules").flatMap(
    ({ name, isDirectory }) => {
      const path = join(folder, name);
      return isDirectory ? orUndefined(() => listPdfs(path)) ?? path : /\.pdf$/i.test(name) ? path : [];
    },
  ).sort();
}

export function makeFolder(path: string, mode?: number): void {
  attempt("create", path, () => Deno.mkdirSync(grantedPath("write", path), { recursive: true, mode }));
}

/** Leaves the old file or the new one, never part of one. A file that is replaced keeps its mode. */
export function writeFile(path: string, bytes: Uint8Array, mode?: number): void {
  writeRealFile(grantedPath("write", path), bytes, mode);
}

/** Adds all the bytes or none. `mode` is for a file that does not exist yet. */
export function appendFile(path: string, bytes: Uint8Array, mode: number): void {
  attempt("write", path, () => {
    const real = grantedPath("write", path), file = Deno.openSync(real, { append: true, create: true, mode });
    const { size } = file.statSync();
    try {
      writeAll(file, bytes);
    } catch (error) {
      Deno.truncateSync(real, size);
      throw error;
    } finally {
      file.close();
    }
  });
}

function writeAll(file: Deno.FsFile, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}

/** As `writeFile`, for a path whose links have already been resolved. */
export function writeRealFile(path: string, output: Output, mode?: number): void {
  placeFile(stageFile(path, output, mode));
}

/** Written in full under a hidden name, on the same disk as its place. */
export interface StagedFile {
  path: string;
  partial: string;
}

/** Takes a real path. Makes no folder, so that discarding the file leaves nothing behind. */
export function stageFile(path: string, output: Output, mode?: number): StagedFile {
  const existing = fileInfo(path);
  if (existing && !existing.isFile) {
    throw new Failure(`cannot write ${path}: it is ${existing.isDirectory ? "a folder" : "not a regular file"}`);
  }
  return attempt("write", path, () => {
    const staged = { path, partial: join(existingFolderOf(path), `.nextpdf-${randomHex(12)}.partial`) };
    const options = { write: true, createNew: true, mode: mode ?? existing?.mode ?? undefined };
    const file = Deno.openSync(staged.partial, options);
    try {
      try {
        for (const chunk of chunksOf(output)) writeAll(file, chunk);
        // Without this a power cut could keep the rename and lose the data, and with it the old file.
        if (existing) file.syncSync();
      } finally {
        file.close();
      }
    } catch (error) {
      discardFile(staged);
      throw error;
    }
    return staged;
  });
}

export function placeFile(staged: StagedFile): void {
  const { path, partial } = staged;
  attempt("write", path, () => {
    try {
      if (dirname(path) !== dirname(partial)) Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.renameSync(partial, path);
    } catch (error) {
      discardFile(staged);
      throw error;
    }
  });
}

export function discardFile({ partial }: StagedFile): void {
  orUndefined(() => Deno.removeSync(partial));
}

/** The nearest folder above a path. A granted folder that does not exist yet has to be made. */
function existingFolderOf(path: string): string {
  const folder = dirname(path);
  if (fileInfo(folder)) return folder;
  if (!isRoot(folder) && isGranted("write", dirname(folder))) return existingFolderOf(folder);
  Deno.mkdirSync(folder, { recursive: true });
  return folder;
}
