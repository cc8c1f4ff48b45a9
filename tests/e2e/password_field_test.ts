import assert from "node:assert/strict";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { AMOUNT, FORM, pdfOf } from "../support/revisions.ts";

const cwd = folderWith({
  "form.pdf": pdfOf({ ...FORM, 7: `<<${AMOUNT.replace("Amount", "pin")}/Ff 8192/MaxLen 4/V(0000)>>` }),
});
const fill = (...args) => ["fill", "form.pdf", "-o", "-", ...args];

Deno.test("filling a password field says what becomes of the value", async () => {
  const warning = async (...args) => (await succeed(fill(...args), { cwd })).stderr;
  assert.match(
    await warning("--set", "pin=4711"),
    /warning: the field "pin" is a password field: .*anyone can read it/,
  );
  assert.match(await warning("--set", "pin=4711", "--flatten"), /password field: .*the value is not kept/);
  assert.equal(await warning("--set", "pin="), "");
});

Deno.test("a password that is too long is not repeated in the error", async () => {
  const { stderr } = await refuse(fill("--set", "pin=47110"), /holds 4 characters, but the password has 5/, { cwd });
  assert.doesNotMatch(stderr, /4711/);
});
