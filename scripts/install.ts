// Installs the portable form for this user, and puts its commands on the PATH. The checkout can then be deleted.
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { COMMAND_NAMES, fail, HOSTS_OPTION, hostsOf, removeFolder } from "./build.ts";
import { makePortable } from "./bundle.ts";
import { smokeTest } from "./smoke.ts";

const WINDOWS = Deno.build.os === "windows";

const { values } = parseArgs({ args: Deno.args, options: { root: { type: "string" }, ...HOSTS_OPTION } });
const home = Deno.env.get(WINDOWS ? "USERPROFILE" : "HOME") ?? ".";
const onPath = (prefix: string): boolean =>
  (Deno.env.get("PATH") ?? "").split(delimiter).some((folder) => folder && resolve(folder) === resolve(prefix, "bin"));
const usual = [join(home, ".local"), join(home, ".deno")];
const prefix = resolve(
  values.root ?? Deno.env.get("DENO_INSTALL_ROOT")?.replace(/[/\\]bin[/\\]?$/, "") ?? usual.find(onPath) ?? usual[0],
);
const [folder, bin] = [join(prefix, "lib", "nextpdf"), join(prefix, "bin")];

// An installation that is there keeps working until the new one has been tried.
const fresh = `${folder}.new`;
const fileOf = (name: string): string => WINDOWS ? `${name}.cmd` : name;
makePortable(fresh, hostsOf(values["allow-net"]));
const problem = await smokeTest(join(fresh, fileOf("nextpdf")));
if (problem) {
  removeFolder(fresh);
  fail(`The program does not work, and was not installed: ${problem}`);
}
removeFolder(folder);
Deno.renameSync(fresh, folder);

Deno.mkdirSync(bin, { recursive: true });
for (const name of COMMAND_NAMES.map(fileOf)) {
  const [link, target] = [join(bin, name), join(folder, name)];
  removeFolder(link);
  if (WINDOWS) Deno.writeTextFileSync(link, `@"${target}" %*\r\n`);
  else Deno.symlinkSync(target, link);
}
console.error(`Installed ${COMMAND_NAMES.join(", ")} in ${bin}`);
if (!onPath(prefix)) {
  console.error(`That folder is not on your PATH; add it${WINDOWS ? "" : `: export PATH="${bin}:$PATH"`}`);
}
