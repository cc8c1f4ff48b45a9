// What makes a new document an electronic invoice.
import { Failure } from "../../base/failure.ts";
import { Source } from "../../executor/fields.ts";
import type { Context } from "../../executor/tool.ts";
import { type Invoice, type InvoiceInput, parseInvoice, prepareInvoice } from "../../invoice/mod.ts";
import { type Attachment, FACTUR_X_FILE } from "../../model/attachment.ts";
import { type Conformance, STANDARDS } from "../../model/conformance.ts";

const ALLOWED: Conformance[] = ["pdfa-3b", "pdfua-1"];

export async function readInvoice(
  given: Source | InvoiceInput,
  conformance: Conformance[],
  context: Context,
): Promise<{ input: InvoiceInput; invoice: Invoice; attachment: Attachment }> {
  const other = conformance.find((each) => !ALLOWED.includes(each));
  if (other) {
    throw new Failure(
      `a Factur-X invoice is PDF/A-3b, and cannot be ${STANDARDS[other].name} too`,
      "leave the conformance out, or ask for pdfua-1",
    );
  }
  const file = given instanceof Source ? context.file(given) : undefined;
  const name = file?.path ? file.name : "invoice";
  const input = file ? await parseInvoice(file.bytes, name) : given as InvoiceInput;
  const { invoice, xml, warnings } = await prepareInvoice(input, name);
  for (const warning of warnings) context.warn(`${name}: ${warning}`);
  const attachment: Attachment = {
    name: FACTUR_X_FILE,
    bytes: xml(),
    mediaType: "text/xml",
    description: "Factur-X invoice",
    // Factur-X 1.0, 6.2.2: the one relationship that both France and Germany take at this profile.
    relationship: "Alternative",
  };
  return { input, invoice, attachment };
}
