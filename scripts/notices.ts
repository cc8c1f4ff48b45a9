// The licences of everything that a built program contains, gathered from the packages themselves.
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../deno.json" with { type: "json" };
import { ROOT } from "./build.ts";

const NOT_SHIPPED = ["@fontsource-variable/inter", "@modelcontextprotocol/client", "@types/node", "unpdf"];
const RULE = "=".repeat(100);

interface Package {
  name: string;
  version: string;
  license: string;
  dependencies?: Record<string, string>;
}

export function notices(): string {
  const texts = new Map<string, string>();
  const visit = (link: string): void => {
    const folder = Deno.realPathSync(link);
    const { name, version, license, dependencies = {} }: Package = JSON.parse(
      Deno.readTextFileSync(join(folder, "package.json")),
    );
    const title = `${name} ${version} (${license})`;
    if (texts.has(title)) return;
    const files = [...Deno.readDirSync(folder)].filter((file) =>
      file.isFile && /^(licen[cs]e|notice|copying|copyright)/i.test(file.name)
    );
    texts.set(
      title,
      files.map((file) => file.name).sort().map((file) => Deno.readTextFileSync(join(folder, file)).trim()).join(
        "\n\n",
      ),
    );
    // A package's dependencies lie beside it.
    const beside = join(folder, ...name.split("/").map(() => ".."));
    for (const dependency of Object.keys(dependencies)) {
      if (existsSync(join(beside, dependency))) visit(join(beside, dependency));
    }
  };
  for (const name of Object.keys(manifest.imports)) {
    if (!NOT_SHIPPED.includes(name)) visit(join(ROOT, "node_modules", name));
  }
  const sections = [...texts.keys()].sort().map((title) => `${RULE}\n${title}\n${RULE}\n\n${texts.get(title)}\n`);
  return [Deno.readTextFileSync(join(ROOT, "THIRD_PARTY_NOTICES.md")), ...sections].join("\n");
}
