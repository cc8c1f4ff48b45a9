import type { Command } from "./command.ts";
import { KEYS_OPTION } from "./api_key.ts";

export const SERVE_DEFAULTS = {
  "host": "127.0.0.1",
  "rest": 8080,
  "grpc": 9090,
  "queue": 128,
  "timeout": 120,
  "max-body": 64,
  "memory": 2048,
} as const;

const usual = (option: keyof typeof SERVE_DEFAULTS): string => `(default: ${SERVE_DEFAULTS[option]})`;

export const serveCommand: Command = {
  name: "serve",
  summary: "Serve the tools over REST, gRPC and MCP on HTTP (nextpdf-net only)",
  operands: [],
  details: "With neither --rest nor --grpc it serves both; with one, only that. Port 0 lets the system pick.\n" +
    "It does not start without a key, which nextpdf api-key makes. SIGTERM lets the work in hand finish.\n" +
    "With --strict, a call that has a warning fails instead, and changes nothing.",
  options: {
    ...KEYS_OPTION,
    "host": { value: "HOST", help: `Listen on this address ${usual("host")}` },
    "rest": { value: "PORT", help: `Serve REST and /mcp here ${usual("rest")}` },
    "grpc": { value: "PORT", help: `Serve gRPC here ${usual("grpc")}` },
    "tls-cert": { value: "FILE", help: "Serve over TLS with this PEM certificate; a chain may follow" },
    "tls-key": { value: "FILE", help: "Its PEM key" },
    "read-dir": { value: "FOLDER", multiple: true, help: "Let every key read the files in this folder" },
    "write-dir": { value: "FOLDER", help: "Let each key read and write in FOLDER/ID" },
    "cors": { value: "ORIGIN", multiple: true, help: "Let pages from this origin call the server" },
    "workers": { value: "N", help: "Shared workers (or set NEXTPDF_WORKER_COUNT; default: one a core, at least 2)" },
    "queue": { value: "N", help: `Requests that may wait for a worker ${usual("queue")}` },
    "rate": { value: "N", help: "Requests a minute for each key (default: no limit)" },
    "timeout": { value: "SECONDS", help: `For a request; a job has ten times as long ${usual("timeout")}` },
    "max-body": { value: "MIB", help: `The largest request ${usual("max-body")}` },
    "memory": { value: "MIB", help: `The JavaScript heap of one worker ${usual("memory")}` },
  },
  examples: [
    "nextpdf-net serve --keys keys.jsonl",
    "nextpdf-net serve --keys keys.jsonl --host 0.0.0.0 --rest 8443 --tls-cert cert.pem --tls-key key.pem",
  ],
  run: async (cli) => (await import("./run_serve.ts")).runServe(cli),
};
