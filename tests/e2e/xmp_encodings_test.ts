import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { folderWith, succeed } from "../support/program.ts";
import { ONE_PAGE, pdfOf, stream, textOf } from "../support/revisions.ts";

const PACKET = `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/">
<dc:title>Größe 𠮷 of Falcon</dc:title><pdfaid:part>4</pdfaid:part>
</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>`;

const utf16 = (text) => Buffer.from(text, "utf16le");
const utf32 = (text) => Buffer.from(Uint32Array.from([...text], (char) => char.codePointAt(0)).buffer);
const PACKETS = {
  "UTF-16LE": utf16(PACKET),
  "UTF-16BE with a mark": utf16(`\ufeff${PACKET}`).swap16(),
  "UTF-16LE with a mark and a declaration": utf16(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${PACKET}`),
  "UTF-32BE": utf32(PACKET).swap32(),
  "UTF-32LE with a mark": utf32(`\ufeff${PACKET}`),
};

for (const [encoding, packet] of Object.entries(PACKETS)) {
  Deno.test(`XMP in ${encoding} is read, carried over and redacted`, async () => {
    const cwd = folderWith({
      "in.pdf": pdfOf({
        ...ONE_PAGE,
        1: "<</Type/Catalog/Pages 2 0 R/Metadata 6 0 R>>",
        6: stream(textOf(packet), "/Type/Metadata/Subtype/XML"),
      }),
    });
    const { metadata } = JSON.parse((await succeed(["inspect", "in.pdf", "--json"], { cwd })).stdout);
    assert.equal(metadata.title, "Größe 𠮷 of Falcon");
    const merged = await succeed(["merge", "in.pdf", "in.pdf", "-o", "-"], { cwd });
    assert.ok(merged.stdout.includes(`stream\n${PACKET}`));
    const redacted = await succeed(["redact", "in.pdf", "Falcon", "-o", "-"], { cwd });
    assert.match(redacted.stdout, /<dc:title>Größe 𠮷 of \*\*\*<\/dc:title><pdfaid:part>4/);
  });
}
