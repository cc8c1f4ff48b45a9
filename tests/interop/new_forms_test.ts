import assert from "node:assert/strict";
import { join } from "node:path";
import { assertConforms, greyPixels, judge } from "../support/judges.ts";
import { folderWith, folderWithExamples, refuse, succeed } from "../support/program.ts";
import { assertAccepted, pyhankoReports } from "../support/pyhanko.ts";
import { Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const EXAMPLE = "examples/form.html";
const AWKWARD = `<!doctype html><html lang="en"><title>Awkward</title>
<p><label>Größe <input name="größe" value="日本語 (x)" maxlength="9" readonly style="text-align: right"></label>
<p><input name="turned" title="Turned" value="Sideways" style="transform: rotate(-90deg); margin: 70px 0">
<p style="opacity: .5"><span id="a">Faded</span> <input id="faded" aria-labelledby="a" value="half">
<p><input name="twice" aria-label="Twice" value="same"> <input name="twice" aria-label="Again" value="same">
<p><input type="password" name="pin" placeholder="PIN" value="hunter2"> <input type="submit">
<p><label><input type="radio" name="r" value="a b/ü" checked>One</label><label><input type="radio" name="r" checked>Two</label>
<p><select name="s" title="S"><option value="" disabled selected>Choose<optgroup><option>A<option disabled>B</select>
<input name="unseen" title="Unseen" style="visibility: hidden"><input type="hidden" name="token" value="t">
<table><thead><tr><th><input name="head" title="Head" value="H"></thead>${"<tr><td>row".repeat(70)}</table>
<textarea name="long" title="Long">\none\ntwo</textarea>`;

const signer = makeSigner("Registrar");
const cwd = folderWithExamples({ "a.html": AWKWARD, "me.pem": signer.key + signer.certificate });
const run = (...args) => succeed(args, { cwd });

/** Each widget as qpdf reads it. */
async function widgetsOf(name) {
  return JSON.parse((await judge("qpdf", ["--json", "--json-key=acroform", name], { cwd })).stdout).acroform.fields;
}

Deno.test("controls become fields with their names, labels, values and flags", async () => {
  const { stderr } = await run("create", "a.html", "--form", "-o", "a.pdf");
  assert.match(stderr, /the value of the password field "pin" is left out/);
  assert.match(stderr, /type submit is drawn, but is no field/);
  const widgets = await widgetsOf("a.pdf");
  // For a field of several widgets, qpdf gives the name in place of the label.
  assert.deepEqual(widgets.map((each) => [each.fullname, each.alternativename, each.value, each.fieldflags]).sort(), [
    ["faded", "Faded", "u:half", 0],
    ["größe", "Größe", "u:日本語 (x)", 1],
    ["head", "Head", "u:H", 0],
    ["long", "Long", "u:one\ntwo", 1 << 12],
    ["pin", "PIN", null, 1 << 13],
    ["r", "r", "/Two", 1 << 15],
    ["r", "r", "/Two", 1 << 15],
    ["s", "S", null, 1 << 17],
    ["turned", "Turned", "u:Sideways", 0],
    ["twice", "twice", "u:same", 0],
    ["twice", "twice", "u:same", 0],
  ]);
  const states = widgets.filter((each) => each.isradiobutton).map(({ annotation }) => annotation.appearancestate);
  assert.deepEqual(states, ["/Off", "/Two"]);
  await run("fill", "a.pdf", "--set", "r=a b/ü", "--set", "faded=whole", "-o", "b.pdf");
  const { stdout } = await judge("pdftotext", ["b.pdf", "-"], { cwd });
  assert.match(stdout, /whole/);
  assert.doesNotMatch(stdout, /half/);
});

Deno.test("a field looks as its control does without --form, turned or not", async () => {
  const html =
    `<style>@page { size: 80mm 80mm }</style><input name="a" value="Upright"><input type="checkbox" name="b" checked>
    <input name="c" value="Turned" style="transform: rotate(-90deg); margin-top: 70px">`;
  const folder = folderWith({ "a.html": html });
  const pictures = [];
  for (const options of [[], ["--form"]]) {
    await succeed(["create", "a.html", "--conformance", "pdfa-4", "-o", "a.pdf", ...options], { cwd: folder });
    pictures.push((await greyPixels("mupdf", join(folder, "a.pdf"))).pixels);
  }
  const [drawn, fields] = pictures;
  assert.ok(drawn.filter((level) => level < 100).length > 100);
  assert.equal(drawn.filter((level, at) => Math.abs(level - fields[at]) > 100).length, 0);
});

Deno.test("a form conforms to each standard when it is new, filled, flattened and signed", async () => {
  const made = {};
  const values = ["name=Zoë 山田", "ticket=student", "terms=yes", "sessions=Letterpress", "address.country=FR"];
  for (const standards of ["pdfa-2b,pdfua-1", "pdfa-3b,pdfua-1", "pdfa-4,pdfua-2"]) {
    const [awkward, empty, filled, flat, signed] = ["awkward", "empty", "filled", "flat", "signed"]
      .map((step) => join(cwd, `${standards}-${step}.pdf`));
    await run("create", "a.html", "--form", "--conformance", standards, "-o", awkward);
    await run("create", EXAMPLE, "--form", "--strict", "--conformance", standards, "-o", empty);
    await run("fill", empty, ...values.flatMap((value) => ["--set", value]), "--strict", "-o", filled);
    await run("fill", filled, "--set", "email=a@example.com", "--flatten", "-o", flat);
    await run("sign", filled, "--key", "me.pem", "--field", "signature", "-o", signed);
    for (const standard of standards.split(",")) (made[standard] ??= []).push(awkward, empty, filled, flat, signed);
  }
  for (const [standard, paths] of Object.entries(made)) {
    await assertConforms(standard.replace(/pdf(a-)?|-/g, ""), paths);
  }
  const signed = made["pdfa-3b"].at(-1);
  assertAccepted((await pyhankoReports(cwd, "me.pem", [signed]))[0].signatures[0], signed);
  const { stdout } = await judge("pdftotext", [signed, "-"]);
  for (const text of ["Zoë 山田", "France", "Registrar"]) assert.ok(stdout.includes(text), text);
});

Deno.test("controls that cannot be fields together are refused", async () => {
  for (
    const [html, reason, ...options] of [
      ['<input name="a" value="1"><input name="a">', /two different fields are named "a"/],
      ['<input name="a"><input name="a.b">', /"a" names both a field and a group/],
      ['<input name="a.">', /a dot with nothing on one side/],
      ['<input type="radio" name="a"><input type="radio" name="a">', /two radio buttons named "a"/],
      ['<input type="radio" name="a" value="Off">', /cannot have the value Off/],
      ['<input name="a">', /PDF\/UA-1 needs a label for the field "a"/, "--conformance", "pdfua-1", "--title", "T"],
    ]
  ) await refuse(["create", "-", "--form", "-o", "a.pdf", ...options], reason, { stdin: html });
});

Deno.test("an agent builds a form over several calls, and a clash costs only its own", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  const markdown =
    '- <input type="checkbox" name="agree"> Agree\n- [x] Only a task\n\nSize <select name="size"><option>S<option>M</select>';
  await server.ok("add_markdown", { document_id, markdown, form: true });
  assert.match(
    await server.error("add_html", { document_id, html: '<input name="agree">', form: true }),
    /named "agree"/,
  );
  for (const form of [true, true, false]) await server.ok("add_html", { document_id, html: "<input>", form });
  Deno.writeFileSync(join(cwd, "agent.pdf"), await server.bytesOf(document_id));
  const widgets = await widgetsOf("agent.pdf");
  assert.deepEqual(widgets.map(({ fullname }) => fullname), ["agree", "size", "field1", "field2"]);
  assert.equal(widgets[1].value, "u:S");
});
