import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PAGES } from "../../../scripts/docs.ts";
import { CONFIG_KEYS, ENVIRONMENT_NAMES } from "../../../src/host/allowlist.ts";
import { slugOf } from "../../../src/model/link_target.ts";
import { MANUAL } from "../../support/manual.ts";
import { ROOT } from "../../support/program.ts";

Deno.test("the generated pages are current; if not, run deno task docs", () => {
  for (const [path, text] of Object.entries(PAGES)) assert.equal(Deno.readTextFileSync(path), text);
});

Deno.test("every configuration key and environment variable is documented", () => {
  const page = Deno.readTextFileSync(join(ROOT, "docs/configuration.md"));
  const variables = ENVIRONMENT_NAMES.filter((name) => !name.startsWith("NEXTPDF_MCP_"));
  for (const name of [...CONFIG_KEYS, ...variables]) assert.ok(page.includes(`\`${name}\``), name);
});

Deno.test("the README lists every page, and counts the tools", () => {
  const readme = Deno.readTextFileSync(join(ROOT, "README.md"));
  const index = readme.slice(readme.indexOf("## Manual"));
  for (const page of MANUAL.slice(1)) assert.ok(index.includes(`](${page})`), page);
  const count = Deno.readTextFileSync(join(ROOT, "docs/tools.md")).match(/Tier: /g).length;
  assert.ok(readme.includes(`Its ${count} tools`), `${count} tools`);
});

Deno.test("every link in the manual leads somewhere", () => {
  for (const page of MANUAL) {
    const prose = Deno.readTextFileSync(join(ROOT, page)).replace(/```[^]*?```|`[^`]*`/g, "");
    for (const [, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file ? join(ROOT, page, "..", file) : join(ROOT, page);
      assert.ok(existsSync(target), `${page}: ${file}`);
      if (anchor) {
        assert.ok(
          Deno.readTextFileSync(target).match(/(?<=^#+ ).*/gm).map(slugOf).includes(anchor),
          `${page}: #${anchor}`,
        );
      }
    }
  }
});
