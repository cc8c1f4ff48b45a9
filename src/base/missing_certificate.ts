import { Failure } from "./failure.ts";

/** A key came without its certificate, which a terminal answers by asking for the file. */
export class MissingCertificate extends Failure {
  constructor() {
    super("the certificate is missing", "give the signer's certificate, or a PKCS#12 file that holds it");
  }
}
