import { Failure, messageOf } from "../base/failure.ts";

/** In PEM. */
export interface Tls {
  cert: string;
  key: string;
}

export interface Endpoint {
  host: string;
  /** With 0, the system picks one. */
  port: number;
  tls?: Tls;
}

export interface Listener {
  port: number;
  /** Takes no more connections, and resolves when those that are open have had their answers. */
  close(): Promise<void>;
}

export function addressOf({ host, port }: Endpoint): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

export function cannotListen(endpoint: Endpoint, error: unknown): Failure {
  return new Failure(`cannot listen on ${addressOf(endpoint)}: ${messageOf(error)}`);
}

export function listenHttp(
  endpoint: Endpoint,
  answer: (request: Request, peer: string) => Response | Promise<Response>,
): Listener {
  const { host: hostname, port, tls } = endpoint;
  try {
    const server = Deno.serve(
      { hostname, port, ...tls, onListen: () => {} },
      (request, { remoteAddr }) => answer(request, remoteAddr.hostname),
    );
    return { port: server.addr.port, close: () => server.shutdown() };
  } catch (error) {
    throw cannotListen(endpoint, error);
  }
}
