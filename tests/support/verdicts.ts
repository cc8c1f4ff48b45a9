import { STANDARDS } from "../../src/model/conformance.ts";
import { openPdf } from "../../src/pdf/mod.ts";
import { checkStandard } from "../../src/standards/mod.ts";
import { tryJudge } from "./judges.ts";

/** Our verdicts beside veraPDF's. A file that it cannot read has not passed. */
export async function disagreements(standard, paths) {
  const flavour = standard.replace("pdfa-", "").replace("pdfua-", "ua");
  const { stdout } = await tryJudge("verapdf", ["-f", flavour, "--format", "text", ...paths]);
  const passed = new Set(paths.filter((path) => stdout.includes(`PASS ${path}`)));
  const failures = new Map(
    paths.map((
      path,
    ) => [
      path,
      checkStandard(openPdf(Deno.readFileSync(path)), STANDARDS[standard]).failed_rules.map(({ rule }) => rule),
    ]),
  );
  return {
    failures,
    passes: passed.size,
    tooStrict: [...passed].filter((path) => failures.get(path).length).map((path) => `${path}: ${failures.get(path)}`),
    tooLenient: paths.filter((path) => !passed.has(path) && !failures.get(path).length),
  };
}
