import assert from "node:assert/strict";
import { join, relative, resolve, sep } from "node:path";
import { ROOT } from "../../support/program.ts";

const SOURCE = join(ROOT, "src");

function filesUnder(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesUnder(join(folder, name)) : join(folder, name)
  );
}

const FILES = filesUnder(SOURCE).map((path) => ({
  path,
  folder: relative(SOURCE, path).split(sep)[0],
  text: Deno.readTextFileSync(path),
}));

/** The table in docs/architecture.md: for each folder, what it may import at once, and what only by `await import`. */
function allowedImports() {
  const rows = Deno.readTextFileSync(join(ROOT, "docs/architecture.md")).matchAll(
    /^\| `(\w+)` +\|[^|]*\|([^|]*)\|([^|]*)\|$/gm,
  );
  return Object.fromEntries(
    [...rows].map(([, folder, ...lists]) => [folder, lists.map((list) => list.match(/\w+/g) ?? [])]),
  );
}

Deno.test("imports follow the table in the architecture page", () => {
  const allowed = allowedImports();
  const faults = FILES.flatMap(({ path, folder, text }) => {
    const [eager, lazy] = allowed[folder];
    const imports = [...text.matchAll(/^(?:import|export)( type)? [^;]*?from "(\.[^"]+)"|import\(\s*"(\.[^"]+)"/gm)];
    return imports.flatMap(([, typeOnly, direct, deferred]) => {
      const target = relative(SOURCE, resolve(path, "..", direct ?? deferred)).split(sep)[0];
      const fine = [folder, "base", "..", ...eager, ...typeOnly || deferred ? lazy : []].includes(target);
      return fine ? [] : `${relative(ROOT, path)} imports ${direct ?? deferred}`;
    });
  });
  assert.deepEqual(faults, []);
});

/** Types are erased, and `import()` waits until its own file has loaded, so neither makes a cycle. */
Deno.test("no file imports itself, by however long a way", () => {
  const imports = new Map(FILES.map(({ path, text }) => [
    path,
    [...text.matchAll(/^(?:import|export) (?!type )(?:[^;]*?from )?"(\.[^"]+)";/gm)].map(([, to]) =>
      resolve(path, "..", to)
    ),
  ]));
  const [seen, cycles] = [new Set(), []];
  function visit(path, way) {
    if (way.includes(path)) cycles.push([...way.slice(way.indexOf(path)), path].map((each) => relative(SOURCE, each)));
    else if (!seen.has(path)) {
      seen.add(path);
      for (const next of imports.get(path) ?? []) visit(next, [...way, path]);
    }
  }
  for (const { path } of FILES) visit(path, []);
  assert.deepEqual(cycles, []);
});

Deno.test("only host touches Deno, only pdf imports pdf-lib, and only read imports PDFium", () => {
  for (const [pattern, owner] of [[/\bDeno\.\w/, "host"], [/from "pdf-lib/, "pdf"], [/from "@embedpdf/, "read"]]) {
    assert.deepEqual([...new Set(FILES.filter(({ text }) => pattern.test(text)).map(({ folder }) => folder))], [owner]);
  }
});
