// The peer for the table benchmark: jspdf-autotable on the same CSV. It is pinned here, so that only this run fetches it.
// deno-lint-ignore-file no-import-prefix
import { jsPDF } from "npm:jspdf@4.2.1";
import { autoTable } from "npm:jspdf-autotable@5.0.9";

const [head, ...body] = Deno.readTextFileSync(Deno.args[0]).trim().split("\n").map((line) => line.split(","));
const pdf = new jsPDF({ compress: true });
autoTable(pdf, { head: [head], body, styles: { fontSize: 9 } });
Deno.writeFileSync(Deno.args[1], new Uint8Array(pdf.output("arraybuffer")));
