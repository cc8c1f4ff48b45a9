// The measures of `nextpdf-net serve`. The clients run in this process, and so share the machine with the server.
import { jsonOf, pdfOf, startServer } from "../tests/support/network_server.ts";
import { median } from "./measure.ts";

type Server = Awaited<ReturnType<typeof startServer>>;

export function invoiceHtml(number: number): string {
  const rows = Array.from(
    { length: 8 },
    (_, at) =>
      `<tr><td>Gauge service, station ${at + 1}</td><td>${at + 1}</td><td>120.00</td><td>${
        (at + 1) * 120
      }.00</td></tr>`,
  );
  return `<!doctype html><html lang="en"><title>Invoice ${number}</title><style>
@page { size: A4; margin: 20mm }
body { font: 10pt Helvetica, sans-serif }
header { display: flex; justify-content: space-between; border-bottom: 2px solid #1f4e79 }
table { width: 100%; margin-top: 10mm; border-collapse: collapse }
th, td { padding: 2mm; border-bottom: 1px solid #ccc; text-align: right }
tr > :first-child { text-align: left }
</style><header><h1>Invoice ${number}</h1><p>River Works<br>1 Weir Lane</p></header>
<p>Bill to: customer ${number}<br>Due in 30 days</p>
<table><thead><tr><th>Item</th><th>Quantity</th><th>Price</th><th>Amount</th></tr></thead>${rows.join("")}
<tr><th colspan="3">Total</th><th>4,320.00</th></tr></table></html>`;
}

/** Each client asks for one invoice after another. An answer counts only if it is the PDF of that very invoice. */
async function load(
  server: Server,
  clients: number,
  seconds: number,
): Promise<{ rate: number; made: number; lost: number }> {
  const start = performance.now();
  let [asked, made] = [0, 0];
  await Promise.all(Array.from({ length: clients }, async () => {
    while (performance.now() - start < seconds * 1000) {
      const number = ++asked;
      const text = await pdfOf(server.post("render", { html: invoiceHtml(number) }))
        .then((pdf) => new TextDecoder("latin1").decode(pdf), () => "");
      if (text.includes(`/Title(Invoice ${number})`) && text.trimEnd().endsWith("%%EOF")) made++;
      server.forgetLog();
    }
  }));
  return { rate: made / ((performance.now() - start) / 1000), made, lost: asked - made };
}

/** Invoices a second, once the workers are warm. */
export async function invoiceRate(): Promise<number> {
  await using server = await startServer();
  await load(server, 8, 10);
  return (await load(server, 8, 10)).rate;
}

/** With the server's resident megabytes after each tenth of the time. */
export async function soak(
  clients: number,
  seconds: number,
): Promise<{ made: number; lost: number; memory: number[] }> {
  await using server = await startServer();
  const loaded = load(server, clients, seconds), memory: number[] = [];
  while (memory.length < 10) {
    await new Promise((resolve) => setTimeout(resolve, seconds * 100));
    const metrics = await (await server.get("/metrics")).text();
    memory.push(Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)![1]) / 2 ** 20);
  }
  return { ...await loaded, memory };
}

/** The median and the longest milliseconds of a health check and of an invoice, while a long job runs. */
export async function besideLongJob(
  pages: number,
): Promise<Record<"health" | "invoice", number[]> & { count: number }> {
  await using server = await startServer();
  await load(server, 2, 3);
  const paragraph = "The gauge reads the water level every minute, and sends it on each hour. ".repeat(7);
  const markdown = Array.from({ length: pages }, (_, at) => `# Part ${at + 1}\n\n${`${paragraph}\n\n`.repeat(5)}`).join(
    "\\newpage\n\n",
  );
  const { id } = await jsonOf(server.post("jobs", { markdown }), 202);
  const [health, invoice]: number[][] = [[], []];
  const time = async (times: number[], request: () => Promise<unknown>): Promise<void> => {
    const start = performance.now();
    await request();
    times.push(performance.now() - start);
  };
  while ((await jsonOf(server.get(`jobs/${id}`))).status === "running") {
    await time(health, () => jsonOf(server.get("/healthz")));
    await time(invoice, () => pdfOf(server.post("render", { html: invoiceHtml(1) })));
  }
  const { page_count } = await jsonOf(server.get(`jobs/${id}/result`, { headers: { accept: "application/json" } }));
  if (page_count !== pages) throw new Error(`the job made ${page_count} pages`);
  const summary = (times: number[]): number[] => [median(times), Math.max(...times)];
  return { health: summary(health), invoice: summary(invoice), count: health.length };
}
