import { Buffer } from "node:buffer";
import * as grpc from "@grpc/grpc-js";
import { fromJSON, type ServiceDefinition } from "@grpc/proto-loader";
import protobuf from "protobufjs";
import { Failure } from "../base/failure.ts";
import { FAILURE_CODES } from "../base/failure_codes.ts";
import { VERSION } from "../base/version.ts";
import { unexpected } from "../executor/executor.ts";
import { readAsset } from "../host/assets.ts";
import { elapsedSeconds } from "../host/clock.ts";
import { addressOf, cannotListen, type Endpoint, type Listener } from "../host/listen.ts";
import type { Client } from "../service/client.ts";
import { BusyFailure } from "../service/rate.ts";
import type { Service } from "../service/service.ts";
import { callTool, type CallToolRequest, listTools, render, type RenderRequest } from "./methods.ts";

type Call<Request> = grpc.ServerUnaryCall<Request, object> | grpc.ServerWritableStream<Request, object>;
type Method<Request, Reply> = (client: Client, request: Request, signal: AbortSignal) => Reply | Promise<Reply>;

function definition(): ServiceDefinition {
  const { root } = protobuf.parse(new TextDecoder().decode(readAsset("nextpdf.proto")), { keepCase: true });
  return fromJSON(root.toJSON(), { defaults: true })["nextpdf.v1.NextPdf"] as ServiceDefinition;
}

function statusOf(failure: Failure): Partial<grpc.StatusObject> {
  const metadata = new grpc.Metadata();
  if (failure instanceof BusyFailure) metadata.set("retry-after", String(failure.seconds));
  const details = failure.hint ? `${failure.message}; hint: ${failure.hint}` : failure.message;
  // It travels percent-encoded in a trailer, and clients take 8 kB of those.
  return {
    code: grpc.status[FAILURE_CODES[failure.code].grpc],
    details: details.slice(0, 800).toWellFormed(),
    metadata,
  };
}

export async function serveGrpc(service: Service, endpoint: Endpoint): Promise<Listener> {
  /** Rejects with a status. */
  async function answer<Request, Reply>(call: Call<Request>, method: Method<Request, Reply>): Promise<Reply> {
    const [start, cancel, name] = [elapsedSeconds(), new AbortController(), call.getPath().split("/").at(-1)!];
    const header = (key: string): string | undefined => call.metadata.get(key)[0]?.toString();
    call.on("cancelled", () => cancel.abort());
    let status = "OK";
    try {
      const id = header("x-request-id")?.match(/^[\w=-]{1,255}$/)?.[0] ?? crypto.randomUUID();
      const client = service.authenticate(header("authorization"), call.getPeer().replace(/:\d+$/, ""), id);
      service.admit(client, name !== "ListTools");
      return await method(client, call.request, cancel.signal);
    } catch (error) {
      const failure = error instanceof Failure ? error : unexpected("the request", error);
      status = FAILURE_CODES[failure.code].grpc;
      throw statusOf(failure);
    } finally {
      service.metrics.observe("grpc", name, status, elapsedSeconds() - start);
    }
  }

  const unary = <Request>(method: Method<Request, object>): grpc.handleUnaryCall<Request, object> => (call, reply) =>
    answer(call, method).then((message) => reply(null, message), reply);

  const server = new grpc.Server({
    "grpc.max_receive_message_length": service.options.maxBodyBytes,
    "grpc.enable_channelz": 0,
  });
  server.addService(definition(), {
    Health: (_: unknown, reply: grpc.sendUnaryData<object>) =>
      reply(null, { ready: service.isReady, version: VERSION }),
    ListTools: unary(listTools),
    CallTool: unary<CallToolRequest>(callTool),
    Render: (call: grpc.ServerWritableStream<RenderRequest, object>) =>
      answer(call, (client, request, signal) => render(client, request, signal, (event) => call.write(event)))
        .then(() => call.end(), (status) => call.emit("error", status)),
  });

  const { tls } = endpoint;
  try {
    const credentials = tls
      ? grpc.ServerCredentials.createSsl(null, [{
        cert_chain: Buffer.from(tls.cert),
        private_key: Buffer.from(tls.key),
      }])
      : grpc.ServerCredentials.createInsecure();
    // The failure to listen is reported once, below.
    grpc.setLogVerbosity(grpc.logVerbosity.NONE);
    const port = await new Promise<number>((resolve, reject) =>
      server.bindAsync(addressOf(endpoint), credentials, (error, port) => error ? reject(error) : resolve(port))
    );
    return { port, close: () => new Promise((resolve) => server.tryShutdown(() => resolve())) };
  } catch (error) {
    throw cannotListen(endpoint, error);
  }
}
