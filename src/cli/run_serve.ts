import * as z from "zod";
import { Failure, quote } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { validate } from "../base/validate.ts";
import { VERSION } from "../base/version.ts";
import { sleep } from "../host/clock.ts";
import { environment } from "../host/environment.ts";
import { addressOf, type Endpoint, type Listener, type Tls } from "../host/listen.ts";
import { giveUpNetwork, requireNetwork } from "../host/network.ts";
import { stopRequested } from "../host/process.ts";
import { coreCount } from "../host/workers.ts";
import { keysFile } from "./api_key.ts";
import type { Invocation } from "./invocation.ts";
import { note, warn } from "./messages.ts";
import { SERVE_DEFAULTS } from "./serve.ts";

const MIB = 2 ** 20;
const PORT = z.int().min(0).max(65_535);
const NUMBERS = {
  "rest": PORT,
  "grpc": PORT,
  "workers": z.int().min(1).max(256),
  "queue": z.int().min(0),
  "rate": z.int().min(1),
  // A job's time must fit in a timer.
  "timeout": z.number().positive().max(86_400),
  "max-body": z.number().positive().max(LIMITS.inputFileBytes / MIB),
  "memory": z.int().min(64),
};

function checkedNumber(name: string, schema: z.ZodNumber, text: string | undefined): number | undefined {
  return text === undefined
    ? undefined
    : validate(z.object({ [name]: schema }), { [name]: text }, { noun: "option" })[name];
}

function tlsOf(cli: Invocation): Tls | undefined {
  const [cert, key] = [cli.value("tls-cert"), cli.value("tls-key")];
  if (cert && key) return { cert: cli.readText(cert), key: cli.readText(key) };
  if (cert !== undefined || key !== undefined) throw new Failure("--tls-cert and --tls-key go together");
}

function originsOf(cli: Invocation): string[] {
  return cli.values("cors").map((typed) => {
    const url = URL.parse(typed);
    if (url && url.origin !== "null" && url.pathname === "/") return url.origin;
    throw new Failure(`--cors is ${quote(typed)}`, "give an origin, such as https://app.example.com");
  });
}

export async function runServe(cli: Invocation): Promise<void> {
  const number = (option: keyof typeof NUMBERS): number | undefined =>
    checkedNumber(`--${option}`, NUMBERS[option], cli.value(option));
  const host = (cli.value("host") ?? SERVE_DEFAULTS.host).replace(/^\[(.*)\]$/, "$1"), tls = tlsOf(cli);
  const protocols = ["rest", "grpc"] as const, named = protocols.filter((protocol) => cli.has(protocol));
  const endpoints = (named.length > 0 ? named : protocols).map((
    protocol,
  ): [string, Endpoint] => [protocol, { host, tls, port: number(protocol) ?? SERVE_DEFAULTS[protocol] }]);
  for (const [, endpoint] of endpoints) requireNetwork("serve", addressOf(endpoint));

  const [{ Keyring }, { openFolders }, { Service }] = await Promise.all([
    import("../service/api_keys.ts"),
    import("../service/folders.ts"),
    import("../service/service.ts"),
  ]);
  const [config, keys, origins] = [await cli.config(), keysFile(cli), originsOf(cli)];
  const timeout = number("timeout") ?? SERVE_DEFAULTS.timeout;
  const service = new Service(cli.tools, {
    config,
    timeout,
    keyring: new Keyring(keys),
    strict: cli.has("strict"),
    workers: number("workers") ??
      checkedNumber("NEXTPDF_WORKER_COUNT", NUMBERS.workers, environment("NEXTPDF_WORKER_COUNT")) ??
      Math.max(2, coreCount()),
    queue: number("queue") ?? SERVE_DEFAULTS.queue,
    rate: number("rate") ?? Infinity,
    heapMegabytes: number("memory") ?? SERVE_DEFAULTS.memory,
    maxBodyBytes: Math.floor((number("max-body") ?? SERVE_DEFAULTS["max-body"]) * MIB),
    ...openFolders(config, { read: cli.values("read-dir"), write: cli.value("write-dir") }, [
      keys,
      ...cli.values("tls-key"),
    ]),
  });
  service.registry.warnings.forEach(warn);
  cli.stopIfWarned();
  if (!tls && !/^(127\.[\d.]+|::1|localhost)$/.test(host)) {
    note(`nextpdf: keys and documents reach ${host} unencrypted; give --tls-cert, or end TLS at a proxy`);
  }

  const stop = stopRequested();
  const listeners = await Promise.all(
    endpoints.map(async ([protocol, endpoint]): Promise<Listener> =>
      protocol === "rest"
        ? (await import("../rest/serve.ts")).serveRest(service, endpoint, origins)
        : (await import("../grpc/serve.ts")).serveGrpc(service, endpoint)
    ),
  );
  // From here on, whatever a document or a certificate names, nothing can fetch it.
  giveUpNetwork();
  await service.start();
  for (const [at, [protocol]] of endpoints.entries()) {
    const address = addressOf({ host, port: listeners[at].port });
    note(`nextpdf ${VERSION}: ${protocol === "rest" ? `REST on http${tls ? "s" : ""}://` : "gRPC on "}${address}`);
  }

  await stop;
  note("nextpdf: stopping once the work in hand is done");
  // The listeners stay open meanwhile, so that a load balancer sees /readyz fail and jobs can still be asked after.
  await service.drain();
  await Promise.race([Promise.all(listeners.map((listener) => listener.close())), sleep(timeout)]);
  await service.drain();
}
