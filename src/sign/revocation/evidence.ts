// What chains and their revocation are judged by, from a PDF or from files.
import { Failure, failureAt } from "../../base/failure.ts";
import { decodeStream, getDict, getList, type PdfFile, PDFRawStream } from "../../pdf/mod.ts";
import { Asn1, splitSequence, TAG } from "../asn1.ts";
import { type Certificate, readCertificate } from "../keys/certificate.ts";
import { readCertificates } from "../keys/key_file.ts";
import { readPem } from "../keys/pem.ts";
import { readList, type RevocationList } from "./crl.ts";
import { readReply, type Reply } from "./ocsp.ts";
import { isTime } from "./statement.ts";

export interface Evidence {
  certificates: Certificate[];
  lists: RevocationList[];
  replies: Reply[];
}

export const MOST_REVOCATION_BYTES = 64 * 1024 * 1024;
/** Of each kind in a security store. */
const MOST_STORED = 500;

export function joined(...all: Partial<Evidence>[]): Evidence {
  return {
    certificates: all.flatMap(({ certificates = [] }) => certificates),
    lists: all.flatMap(({ lists = [] }) => lists),
    replies: all.flatMap(({ replies = [] }) => replies),
  };
}

/** It can only complete a proof, so what cannot be read is passed over, and a proof that needed it says what it lacks. */
export function readable<Source, Item>(sources: Source[], read: (source: Source) => Item): Item[] {
  return sources.flatMap((source) => {
    try {
      return [read(source)];
    } catch (error) {
      if (error instanceof Failure) return [];
      throw error;
    }
  });
}

/** The document security store (ISO 32000-2, 12.8.4.3). */
export function storedEvidence(file: PdfFile): Evidence {
  const stored = <Item>(key: string, read: (bytes: Uint8Array) => Item): Item[] => {
    const streams = [...new Set(getList(getDict(file.catalog, "DSS"), key))].filter((each) =>
      each instanceof PDFRawStream
    );
    return readable(streams.slice(0, MOST_STORED), (stream) => read(decodeStream(stream)));
  };
  return {
    certificates: stored("Certs", (bytes) => readCertificate(Asn1.parse(bytes))),
    lists: stored("CRLs", readList),
    replies: stored("OCSPs", readReply),
  };
}

/** Revocation lists, OCSP replies or certificates, in DER or PEM. `name` says where they came from, for a complaint. */
export function readEvidence(input: Uint8Array, name: string): Evidence {
  try {
    const blocks = readPem(input, MOST_REVOCATION_BYTES);
    if (blocks.length === 0) {
      throw new Failure("it holds no revocation list, OCSP reply or certificate", "give them in DER or PEM");
    }
    return joined(...blocks.map(({ der }): Partial<Evidence> => {
      const [first] = splitSequence(der);
      if (first[0] === TAG.enumerated) return { replies: [readReply(der)] };
      const isList = first[0] === TAG.sequence && splitSequence(first).some(([tag]) => isTime(tag));
      return isList ? { lists: [readList(der)] } : { certificates: readCertificates(der) };
    }));
  } catch (error) {
    throw error instanceof Failure ? failureAt(`cannot read ${name}`, error) : error;
  }
}
