import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { judge } from "../support/judges.ts";
import { folderWith, PROGRAM, succeed } from "../support/program.ts";
import { ONE_PAGE, pdfOf } from "../support/revisions.ts";
import { encryptedKey, makeSigner } from "../support/signers.ts";

const clerk = makeSigner("Clerk");

/** Runs `sign` on a terminal of its own, answering each question as it appears; gives the screen. */
async function converse(cwd, options, exchange) {
  const tmux = (...args) => judge("tmux", ["-S", join(cwd, "socket"), "-f", "/dev/null", ...args], { cwd });
  async function screenWith(text) {
    let screen = "";
    for (let tries = 0; tries < 600 && !screen.includes(text); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      screen = (await tmux("capture-pane", "-p", "-J")).stdout;
    }
    assert.ok(screen.includes(text), `${text} in ${screen}`);
    return screen;
  }
  await tmux(
    "new-session",
    "-d",
    "-x",
    "200",
    "sh",
    "-c",
    `"$0" sign deed.pdf ${options}; echo "exit $?"; cat`,
    PROGRAM,
  );
  try {
    for (const [question, answer] of exchange) {
      await screenWith(question);
      await tmux("send-keys", answer, "Enter");
    }
    return await screenWith("exit ");
  } finally {
    await tmux("kill-session");
  }
}

const folder = () =>
  folderWith({
    "deed.pdf": pdfOf(ONE_PAGE),
    "a.key": clerk.key,
    "b.key": encryptedKey(clerk, "sesame"),
    "a.crt": clerk.certificate,
  });

Deno.test("a terminal is asked for what is missing, unechoed, and shown the document and the signer", async () => {
  const cwd = folder();
  const screen = await converse(cwd, "", [
    ["Key file:", "b.key"],
    ["Output file:", "out.pdf"],
    ["Passphrase:", "barley"],
    ["is wrong\nPassphrase:", "sesame"],
    ["Certificate file:", "a.crt"],
    ["[y/N]", "y"],
  ]);
  assert.match(screen, /Document: deed\.pdf[^]*Signer: CN=Clerk[^]*signed by Clerk[^]*exit 0/);
  assert.doesNotMatch(screen, /barley|sesame/);
  await succeed(["verify", "out.pdf", "--trust", "a.crt"], { cwd });
});

Deno.test("answering no signs nothing, and --yes asks nothing", async () => {
  const [declined, agreed] = [folder(), folder()];
  const options = "--key a.key --cert a.crt -o out.pdf";
  assert.match(await converse(declined, options, [["[y/N]", "n"]]), /exit 2/);
  assert.equal(existsSync(join(declined, "out.pdf")), false);
  assert.match(await converse(agreed, `${options} --yes`, []), /^Wrote .*\nexit 0/);
});
