import { fileURLToPath } from "node:url";
import { inputRequired, inputResponse, type Server, type ServerContext } from "@modelcontextprotocol/server";
import { quote } from "../base/failure.ts";
import { printable } from "../base/printable.ts";
import type { NarrowReading } from "../host/confine.ts";
import { absolutePath, isGranted, orUndefined, realPath } from "../host/paths.ts";
import { writeStderr } from "../host/stdio.ts";

/** How long calls wait for a host that was asked for its roots. A later answer still counts. */
const PATIENCE_MS = 3000;

/** From 2026-07-28 a server cannot send requests: it returns this from a call, and the host calls again with roots. */
export const ROOTS_REQUEST = { roots: inputRequired.listRoots() };

/** The folders that the host says the person is working in, as real paths. */
export class Roots {
  #listed: string[] = [];
  #answered: Promise<unknown> = Promise.resolve();
  #questions = 0;
  #reported = new Set<string>();
  #narrow: NarrowReading | undefined;

  constructor(readonly isWanted: boolean, narrow: NarrowReading) {
    this.#narrow = narrow;
    if (!isWanted) this.noneWillCome();
  }

  /** Up to 2025-11-25: asks once the host is ready, and again whenever it tells of a change. */
  follow(server: Server): void {
    const ask = (): void => {
      if (!this.isWanted || !server.getClientCapabilities()?.roots) return;
      const question = ++this.#questions;
      this.#listed = [];
      const answer = server.listRoots().then(({ roots }) => roots, () => []).then((roots) => {
        if (question === this.#questions) this.#listed = this.#accept(roots);
      });
      const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
      this.#answered = Promise.all([this.#answered, Promise.race([answer, patience])]);
    };
    server.oninitialized = ask;
    server.setNotificationHandler("notifications/roots/list_changed", ask);
  }

  /** Calls get their answers in the order in which they ask. */
  async listed(): Promise<string[]> {
    await this.#answered;
    return this.#listed;
  }

  /** The roots that came with a call, if any did. They hold for that call alone, since no change is announced. */
  sentWith({ mcpReq }: ServerContext): string[] | undefined {
    const response = inputResponse(mcpReq.inputResponses, "roots");
    return this.isWanted && response.kind === "roots" ? this.#accept(response.roots) : undefined;
  }

  noneWillCome(): void {
    this.#narrowOnce(undefined);
  }

  #accept(roots: { uri: string }[]): string[] {
    const paths = roots.flatMap((root) => {
      const path = orUndefined(() => realPath(absolutePath(fileURLToPath(root.uri))));
      if (path === undefined) this.#report(`the host's root ${quote(root?.uri)} is not a local folder`);
      else if (!isGranted("read", path)) {
        this.#report(`the host's root ${path} is outside the folders that may be read`);
      }
      return path ?? [];
    });
    this.#narrowOnce(paths);
    return paths;
  }

  #narrowOnce(roots: string[] | undefined): void {
    this.#narrow?.(roots);
    this.#narrow = undefined;
  }

  #report(problem: string): void {
    if (!this.#reported.has(problem)) writeStderr(`nextpdf: warning: ${printable(problem)}\n`);
    this.#reported.add(problem);
  }
}
