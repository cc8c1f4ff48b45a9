import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PAGES } from "../../../scripts/docs.ts";
import { CONFIG_KEYS } from "../../../src/host/allowlist.ts";
import { slugOf } from "../../../src/model/link_target.ts";
import { ROOT } from "../../support/program.ts";

Deno.test("the generated pages are current; if not, run deno task docs", () => {
  for (const [path, text] of Object.entries(PAGES)) assert.equal(Deno.readTextFileSync(path), text);
});

Deno.test("every configuration key is documented", () => {
  const page = Deno.readTextFileSync(join(ROOT, "docs/configuration.md"));
  for (const key of CONFIG_KEYS) assert.ok(page.includes(`\`${key}\``), key);
});

Deno.test("every link in the manual leads somewhere", () => {
  const pages = ["README.md", ...[...Deno.readDirSync(join(ROOT, "docs"))].map(({ name }) => `docs/${name}`)];
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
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
