// The files that a new document is to hold.
import mime from "mime";
import { Failure } from "../../base/failure.ts";
import { basename } from "../../base/path.ts";
import { Source } from "../../executor/fields.ts";
import type { Context } from "../../executor/tool.ts";
import type { Attachment } from "../../model/attachment.ts";
import { archivalIn, type Conformance } from "../../model/conformance.ts";

type Given = Source | { source: Source } & Partial<Pick<Attachment, "name" | "description" | "relationship">>;

export async function readAttachments(
  given: Given[],
  conformance: Conformance[],
  context: Context,
): Promise<Attachment[]> {
  const attachments = given.map((each): Attachment => {
    const { source, name: asked, description, relationship } = each instanceof Source ? { source: each } : each;
    const { bytes, path } = context.file(source);
    const name = asked?.trim() || (path && basename(source.text));
    if (!name) throw new Failure("an attachment that is no file needs a name", "give it as {source, name}");
    if (/[/\\\p{Cc}]/u.test(name)) throw new Failure("an attachment's name cannot hold a slash or a control character");
    const mediaType = mime.getType(name) ?? "application/octet-stream";
    return { name, bytes, mediaType, description, relationship: relationship ?? "Unspecified" };
  });
  const standard = archivalIn(conformance);
  if (!standard?.attaches) return attachments;
  const { parts, otherwise } = standard.attaches;
  for (const { name, bytes } of attachments) {
    if (parts.includes(await archivalPartOf(bytes))) continue;
    const allowed = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(parts.map((part) => `PDF/A-${part}`));
    throw new Failure(
      `${standard.name} can hold only files that are ${allowed}, and ${name} does not claim to be`,
      `ask for ${otherwise}, which holds any file`,
    );
  }
  return attachments;
}

/** The part of PDF/A that a file claims; 0 for any other file. */
async function archivalPartOf(bytes: Uint8Array): Promise<number> {
  const [{ openPdf }, { claimedStandards }] = await Promise.all([
    import("../../pdf/mod.ts"),
    import("../../pdf/facts/mod.ts"),
  ]);
  try {
    return Number(claimedStandards(openPdf(bytes)).join().match(/PDF\/A-(\d)/)?.[1] ?? 0);
  } catch (error) {
    if (error instanceof Failure) return 0;
    throw error;
  }
}
