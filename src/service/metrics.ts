// Prometheus's text format, version 0.0.4. No label comes from a client, so none needs escaping.

const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120, Infinity];

export interface Reading {
  name: string;
  type: "gauge" | "counter";
  help: string;
  value: number;
}

export class Metrics {
  #counts = new Map<string, number>();
  #durations = new Map<string, { sum: number; buckets: number[] }>();

  /** `route` is a pattern or a method's name, never a path as it was sent. */
  observe(protocol: "http" | "grpc", route: string, status: number | string, seconds: number): void {
    const labels = `protocol="${protocol}",route="${route}"`, counted = `${labels},status="${status}"`;
    this.#counts.set(counted, (this.#counts.get(counted) ?? 0) + 1);
    if (!this.#durations.has(labels)) this.#durations.set(labels, { sum: 0, buckets: BUCKETS.map(() => 0) });
    const duration = this.#durations.get(labels)!;
    duration.sum += seconds;
    for (const [at, bound] of BUCKETS.entries()) if (seconds <= bound) duration.buckets[at]++;
  }

  text(readings: Reading[]): string {
    const [requests, seconds] = ["nextpdf_requests_total", "nextpdf_request_duration_seconds"];
    return [
      ...heading(requests, "counter", "Requests answered."),
      ...[...this.#counts].map(([labels, count]) => `${requests}{${labels}} ${count}`),
      ...heading(seconds, "histogram", "Time from a request's arrival to its answer."),
      ...[...this.#durations].flatMap(([labels, { sum, buckets }]) => [
        ...BUCKETS.map((bound, at) =>
          `${seconds}_bucket{${labels},le="${isFinite(bound) ? bound : "+Inf"}"} ${buckets[at]}`
        ),
        `${seconds}_sum{${labels}} ${sum}`,
        `${seconds}_count{${labels}} ${buckets.at(-1)}`,
      ]),
      ...readings.flatMap(({ name, type, help, value }) => [...heading(name, type, help), `${name} ${value}`]),
      "",
    ].join("\n");
  }
}

function heading(name: string, type: string, help: string): string[] {
  return [`# HELP ${name} ${help}`, `# TYPE ${name} ${type}`];
}
