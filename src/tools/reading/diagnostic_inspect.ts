import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { opaque, partResult, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { listHiddenText } from "./list_hidden_text.ts";
import { objectsOf, withReader } from "./opening.ts";
import { listPaging, partOf } from "./paging.ts";

export const diagnosticInspect = defineTool({
  name: "diagnostic_inspect",
  tier: "core",
  risk: "safe",
  description: "Vet a PDF: encryption, signatures, fonts, images, tags, hidden text, scripts.",
  input: () => ({ ...pdfInput, ...listPaging }),
  result: () => ({
    version: z.string(),
    page_count: z.int(),
    encrypted: z.boolean(),
    encryption: opaque().nullish(),
    tagged: z.boolean(),
    tag_count: z.int(),
    claimed_standards: strings(),
    has_xfa: z.boolean(),
    image_count: z.int(),
    signatures: z.array(opaque()),
    fonts: z.array(opaque()),
    images: z.array(opaque()),
    hidden_text: z.array(opaque()),
    ...partResult(),
  }),
  run: (args, context) =>
    withReader(args, context, async (reader, { bytes }) => {
      const [{ file, pages }, facts] = await Promise.all([objectsOf(reader), import("../../pdf/facts/mod.ts")]);
      const { openPdf } = await import("../../pdf/mod.ts");
      const inventory = facts.takeInventory(file), { tagged, elementCount } = facts.readTags(file, pages);
      return {
        data: {
          version: file.version,
          page_count: reader.pageCount,
          encrypted: reader.encrypted,
          encryption: reader.encrypted ? facts.readEncryption(openPdf(bytes)) : null,
          tagged,
          tag_count: elementCount,
          claimed_standards: facts.claimedStandards(file),
          has_xfa: facts.hasXfa(file),
          image_count: inventory.images.length,
          ...partOf(args, {
            signatures: facts.listSignatureFields(file),
            ...inventory,
            hidden_text: await listHiddenText(reader, context),
          }),
        },
      };
    }),
});
