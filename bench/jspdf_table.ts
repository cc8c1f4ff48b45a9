// The peer for the table benchmark: jspdf-autotable on the same CSV.
import { jsPDF } from "jspdf";
import { autoTable } from "jspdf-autotable";

const [head, ...body] = Deno.readTextFileSync(Deno.args[0]).trim().split("\n").map((line) => line.split(","));
const pdf = new jsPDF({ compress: true });
autoTable(pdf, { head: [head], body, styles: { fontSize: 9 } });
Deno.writeFileSync(Deno.args[1], new Uint8Array(pdf.output("arraybuffer")));
