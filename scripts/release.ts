// deno task release [TARGET]: packs the executables in dist/ into dist/release, as an archive and an MCPB bundle.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../src/base/version.ts";
import { COMMAND_NAMES, fail, removeFolder, ROOT, runDeno } from "./build.ts";
import { mcpbManifest } from "./mcpb_manifest.ts";
import { notices } from "./notices.ts";

const MCPB = [
  "run",
  "--no-config",
  "--no-prompt",
  "--allow-read",
  "--allow-write=.",
  "--allow-env",
  "--allow-sys",
  "npm:@anthropic-ai/mcpb@2.1.2",
];

const [target = Deno.build.target, dist = join(ROOT, "dist")] = Deno.args;
const windows = target.includes("windows");
const [program, alias, networked] = COMMAND_NAMES.map((name) => windows ? `${name}.exe` : name);
for (const path of [join(dist, program), join(dist, networked)]) {
  if (!existsSync(path)) fail(`${path} is missing; run deno task compile first`);
}
const bundled = windows ? join(dist, "bundle", program) : join(dist, program);
if (!existsSync(bundled)) fail(`${bundled} is missing; run deno task compile --every-drive --out dist/bundle first`);

// Outside the checkout, where Deno fetches the packer for this run alone.
const work = Deno.makeTempDirSync({ prefix: "nextpdf-release-" });
const name = `nextpdf-${VERSION}-${target}`;
const stage = join(work, name);
Deno.mkdirSync(stage);
Deno.copyFileSync(bundled, join(stage, program));
for (const file of ["LICENSE", "README.md"]) Deno.copyFileSync(join(ROOT, file), join(stage, file));
Deno.writeTextFileSync(join(stage, "THIRD_PARTY_NOTICES.txt"), notices());

Deno.writeTextFileSync(join(stage, "manifest.json"), JSON.stringify(mcpbManifest(target, program), null, 2));
for (const args of [["validate", join(name, "manifest.json")], ["pack", name, `${name}.mcpb`]]) {
  const { success, output } = runDeno([...MCPB, ...args], work);
  if (!success) fail(`mcpb ${args[0]} failed:\n${output}`);
}
Deno.removeSync(join(stage, "manifest.json"));
// The bundle is for hosts, which get no program that has the network.
for (const file of [program, networked]) Deno.copyFileSync(join(dist, file), join(stage, file));

// tar stores a hard link once.
Deno.linkSync(join(stage, program), join(stage, alias));
if (!new Deno.Command("tar", { args: ["-czf", `${name}.tar.gz`, name], cwd: work }).outputSync().success) {
  fail("tar failed");
}

const out = join(dist, "release");
Deno.mkdirSync(out, { recursive: true });
const sums = [`${name}.tar.gz`, `${name}.mcpb`].map((file) => {
  const bytes = Deno.readFileSync(join(work, file));
  Deno.writeFileSync(join(out, file), bytes);
  return `${createHash("sha256").update(bytes).digest("hex")}  ${file}\n`;
});
Deno.writeTextFileSync(join(out, `${name}.sha256`), sums.join(""));
Deno.copyFileSync(join(stage, "THIRD_PARTY_NOTICES.txt"), join(out, "THIRD_PARTY_NOTICES.txt"));
removeFolder(work);
console.error(`Packed ${name} in ${out}`);
