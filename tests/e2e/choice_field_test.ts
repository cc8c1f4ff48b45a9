import assert from "node:assert/strict";
import { drawnPdf, stream } from "../support/drawn_pdf.ts";
import { dataUri, Session } from "../support/session.ts";

Deno.test("a choice whose index and value differ reads as viewers show it, until it is filled", async () => {
  const tree = `<</Type/Annot/Subtype/Widget/F 4/P @page1/Rect[150 700 350 716]/FT/Ch/Ff 131072/T(tree)
    /Opt[[(1)(Oak)][(2)(Elm)]]/V(1)/I[1]/AP<</N @look>>>>`;
  const look = stream("BT /plain 10 Tf 2 4 Td (Elm) Tj ET", "/Subtype/Form/BBox[0 0 200 16]/Resources @resources");
  const source = dataUri(drawnPdf([{ content: "", entries: "/Annots[@tree]" }], {
    catalog: "/AcroForm<</Fields[@tree]/DA(/plain 10 Tf 0 g)/DR @resources>>",
    objects: { tree, look },
  }));
  await using server = await Session.start();
  const read = async (input) => {
    const { details: [{ stored_value }], fields } = await server.ok("extract_form_data", input);
    return [fields.tree, stored_value, (await server.ok("extract_text", input)).text];
  };
  assert.deepEqual(await read({ source }), ["2", "1", "Elm"]);
  const { document_id } = await server.ok("fill_form", { source, fields: { tree: "Oak" } });
  assert.deepEqual(await read({ document_id }), ["1", undefined, "Oak"]);
});
