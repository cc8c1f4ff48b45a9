// Our invoices under Factur-X's own schema and business rules, which the folder of test sets holds.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { FULLEST, randomInvoice, recordsOf, SMALLEST } from "../support/invoices.ts";
import { judge } from "../support/judges.ts";
import { folderWith, folderWithExamples, succeed } from "../support/program.ts";

const validators = resolve(Deno.args[0], "validators");
const count = Deno.args.includes("--whole") ? 200 : 30;
const [TEMPLATE, EXAMPLE] = ["examples/factur-x.html", "examples/factur-x.yaml"];

Deno.test("the example is a valid Factur-X invoice", async () => {
  const cwd = folderWithExamples();
  await succeed(["create", TEMPLATE, "--invoice", EXAMPLE, "-o", "a.pdf"], { cwd });
  await judge("python", [join(validators, "check_invoice.py"), join(cwd, "a.pdf")]);
});

Deno.test("random invoices break no rule, not even one that only warns", async () => {
  const invoices = [FULLEST, SMALLEST, ...Array.from({ length: count }, (_, seed) => randomInvoice(seed).invoice)];
  const cwd = folderWith({ "all.jsonl": recordsOf(invoices), "shared.yaml": "currency: EUR", "page.md": "Page" });
  await succeed(["create", "page.md", "--invoice", "shared.yaml", "--each", "all.jsonl", "-o", "{{ id }}.pdf"], {
    cwd,
  });
  for (const folder of ["xml", "reports"]) Deno.mkdirSync(join(cwd, folder));
  for (const id of invoices.keys()) {
    await judge("pdfdetach", ["-save", "1", "-o", `xml/${id}.xml`, `${id}.pdf`], { cwd });
  }

  // The rules take seconds to compile, so they are run once, on a folder.
  const [schema, rules] = ["Factur-X_EN16931.xsd", "Factur-X_1.09_EN16931.xsl"].map((name) =>
    join(validators, "factur-x", name)
  );
  await judge("xmllint", ["--nonet", "--noout", "--schema", schema, ...invoices.map((_, id) => `xml/${id}.xml`)], {
    cwd,
  });
  const saxon = ["-cp", "/usr/share/java/Saxon-HE.jar", "net.sf.saxon.Transform"];
  await judge("java", [...saxon, "-s:xml", `-xsl:${rules}`, "-o:reports"], { cwd });
  const broken = invoices.flatMap((_, id) => {
    const report = Deno.readTextFileSync(join(cwd, `reports/${id}.xml`));
    assert.match(report, /fired-rule/);
    const faults = report.matchAll(/<svrl:(?:failed-assert|successful-report).*?<svrl:text>(.*?)<\/svrl:text>/gs);
    return [...faults].map(([, text]) => `${id}: ${text.trim()}`);
  });
  assert.deepEqual(broken, []);
});
