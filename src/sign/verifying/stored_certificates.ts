import { Failure } from "../../base/failure.ts";
import { decodeStream, getDict, getList, type PdfFile, PDFRawStream } from "../../pdf/mod.ts";
import { Asn1 } from "../asn1.ts";
import { type Certificate, readCertificate } from "../keys/certificate.ts";

const MAX_CERTIFICATES = 500;

/**
 * Those of the document security store (ISO 32000-2, 12.8.4.3). They can only complete a chain, so one that cannot be
 * read is passed over, and a chain that needed it says where it ends.
 */
export function storedCertificates(file: PdfFile): Certificate[] {
  return [...new Set(getList(getDict(file.catalog, "DSS"), "Certs"))].slice(0, MAX_CERTIFICATES).flatMap((stream) => {
    try {
      return stream instanceof PDFRawStream ? readCertificate(Asn1.parse(decodeStream(stream))) : [];
    } catch (error) {
      if (error instanceof Failure) return [];
      throw error;
    }
  });
}
