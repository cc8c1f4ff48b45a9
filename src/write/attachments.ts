// Embedded files (ISO 32000-2, 7.11.4), with every entry that PDF/A and PDF/UA ask of them.
import type { Attachment } from "../model/attachment.ts";
import { flateStream } from "../pdf/file_writer.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { dateLiteral, dictionary, entries, nameLiteral, ref, stringLiteral, utf16Hex } from "../pdf/syntax.ts";

/** Returns the catalog's entries. */
export function writeAttachments(
  sink: ObjectSink,
  attachments: Attachment[],
  date: Date,
): { Names?: string; AF?: string } {
  if (attachments.length === 0) return {};
  const files = attachments.map((attachment) => ({
    name: attachment.name,
    specification: ref(writeAttachment(sink, attachment, date)),
  }));
  // Some readers search the tree by its strings' bytes and some by their text. In one encoding, the two orders agree.
  const isAscii = files.every(({ name }) => stringLiteral(name).startsWith("("));
  const names = files.toSorted((a, b) => a.name < b.name ? -1 : 1)
    .map(({ name, specification }) => `${isAscii ? stringLiteral(name) : `<feff${utf16Hex(name)}>`}${specification}`);
  return {
    Names: `<</EmbeddedFiles<</Names[${names.join("")}]>>>>`,
    AF: `[${files.map(({ specification }) => specification).join(" ")}]`,
  };
}

/** Returns the number of its file specification. */
export function writeAttachment(sink: ObjectSink, attachment: Attachment, date: Date): number {
  const { name, bytes, mediaType, description, relationship } = attachment;
  const [stream, specification] = [sink.reserve(), sink.reserve()];
  const Params = dictionary({ Size: bytes.length, ModDate: dateLiteral(date) });
  flateStream(sink, stream, entries({ Type: "/EmbeddedFile", Subtype: nameLiteral(mediaType), Params }), bytes);
  sink.object(
    specification,
    dictionary({
      Type: "/Filespec",
      F: stringLiteral(name.replace(/[^ -~]/gu, "_")),
      UF: stringLiteral(name),
      Desc: stringLiteral(description || name),
      AFRelationship: `/${relationship}`,
      EF: dictionary({ F: ref(stream), UF: ref(stream) }),
    }),
  );
  return specification;
}
