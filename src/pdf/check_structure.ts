import { latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { getDict, getNumber } from "./entries.ts";
import { listPages } from "./pages.ts";
import { findHeader, openPdf, type PdfFile, unlock } from "./pdf_file.ts";
import { Damage } from "./scanner.ts";
import type { Credential } from "./security/open_security.ts";

export interface StructureProblem {
  part: "header" | "cross-references" | "page tree" | "end marker";
  message: string;
}

const MAX_BROKEN_OBJECTS = 20;

/** What is wrong with the file's frame. The objects and page tree of an encrypted file are examined only with a credential. */
export function checkStructure(bytes: Uint8Array, credential?: Credential): StructureProblem[] {
  const header = findHeader(bytes);
  if (!header) return [{ part: "header", message: "there is no %PDF- header in the first 1024 bytes" }];
  const problems: StructureProblem[] = [];
  function check(part: StructureProblem["part"], find: () => string | undefined | void): void {
    try {
      const message = find();
      if (message) problems.push({ part, message });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problems.push({ part, message: error instanceof Damage ? error.problem : error.message });
    }
  }

  check("header", () => /^(1\.[0-7]|2\.0)$/.test(header.version ?? "") ? undefined : "it names no known PDF version");
  let file: PdfFile | undefined;
  check("cross-references", () => (file = openPdf(bytes)).damage);
  if (file && credential) file = unlock(file, credential);
  if (file && !file.locked) {
    const open = file;
    for (const ref of open.storedRefs()) {
      if (problems.length >= MAX_BROKEN_OBJECTS) break;
      check(
        "cross-references",
        () => open.load(ref) ? undefined : `object ${ref.objectNumber} is not where it is listed`,
      );
    }
    check("page tree", () => pageTreeProblem(open));
  }
  check("end marker", () => endProblem(bytes));
  return problems;
}

function pageTreeProblem(file: PdfFile): string | undefined {
  const found = listPages(file).length;
  const declared = getNumber(getDict(file.catalog, "Pages"), "Count");
  if (found !== declared) return `its /Count is ${declared ?? "missing"}, but ${found} pages were found`;
  if (found === 0) return "it has no pages";
}

function endProblem(bytes: Uint8Array): string | undefined {
  const tail = latin1Text(bytes.subarray(-1024));
  if (!tail.includes("%%EOF")) return "there is no %%EOF in the last 1024 bytes: the file may be cut short";
  if (!/%%EOF[\0\s]*$/.test(tail)) return "other bytes follow the last %%EOF";
}
