// The measures that need a conversation with the server.
import { execute } from "../tests/support/program.ts";
import { Session } from "../tests/support/session.ts";
import { median } from "./measure.ts";

/** Median milliseconds of the hundred `add_text` calls around each of the given call numbers. */
export async function roundTrips(around: number[]): Promise<number[]> {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  const times: number[] = [];
  while (times.length < Math.max(...around) + 50) {
    const start = performance.now();
    await server.ok("add_text", {
      document_id,
      text: `Paragraph ${times.length}: the gauge reads the water level every minute.`,
    });
    times.push(performance.now() - start);
  }
  return around.map((call) => median(times.slice(call - 50, call + 50)));
}

/** The server's resident megabytes after each tenth of so many cycles of create, output and read. */
export async function memoryOverCycles(cycles: number): Promise<number[]> {
  await using server = await Session.start();
  const readings: number[] = [];
  for (let cycle = 1; cycle <= cycles; cycle++) {
    const { document_id } = await server.ok("create_pdf", { title: `Cycle ${cycle}` });
    await server.ok("add_markdown", {
      document_id,
      markdown: `# Cycle ${cycle}\n\nSome text${cycle % 10 ? "" : " 請求書"}.`,
    });
    const { base64 } = await server.ok("output_pdf", { document_id });
    const { text } = await server.ok("extract_text", { source: base64 });
    if (!text.includes(`Cycle ${cycle}`)) throw new Error(`cycle ${cycle} read back ${text}`);
    server.messages.length = 0;
    if (cycle % (cycles / 10) === 0) {
      readings.push(Number((await execute("ps", ["-o", "rss=", "-p", `${server.pid}`])).stdout) / 1024);
    }
  }
  return readings;
}
