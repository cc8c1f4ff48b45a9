import { failureAt } from "../base/failure.ts";
import type { Result } from "../executor/commit.ts";
import type { Caller } from "../executor/executor.ts";
import type { Plan } from "./plan.ts";

type Progress = (done: number, total?: number) => void;

/** Carries out a plan and writes its PDF, or without a path leaves that to the executor. */
export async function build(
  executor: Pick<Caller, "execute">,
  plan: Plan,
  path: string | undefined,
  progress?: Progress,
): Promise<Result> {
  const builder = new Builder(executor, progress);
  try {
    await builder.add(plan);
    return await builder.write(path, plan.protection);
  } catch (error) {
    await builder.discard();
    throw error;
  }
}

/** One document, of one plan or of several. */
export class Builder {
  readonly warnings = new Set<string>();
  #id: unknown;

  constructor(private readonly executor: Pick<Caller, "execute">, private readonly progress?: Progress) {}

  /** Each plan after the first starts a part of its own. */
  async add(plan: Plan, bookmark?: string): Promise<void> {
    for (const warning of plan.warnings) this.warnings.add(warning);
    const { data } = await this.#call("create_pdf", { ...plan.settings, ...bookmark && { bookmark } }, plan.name);
    this.#id = data!.document_id;
    for (const { tool, args, place } of plan.operations) await this.#call(tool, args, place);
  }

  /** The result is `output_pdf`'s, with the warnings of every step. */
  async write(path: string | undefined, protection: Plan["protection"]): Promise<Result> {
    const { data, pdf } = await this.#call("output_pdf", { ...protection, file_path: path });
    const warnings = [...this.warnings];
    return { data: { ...data, ...warnings.length > 0 && { warnings } }, pdf, warnings };
  }

  async discard(): Promise<void> {
    if (this.#id) await this.executor.execute({ name: "close_document", args: { document_id: this.#id } });
  }

  async #call(name: string, own: Record<string, unknown>, place?: string): Promise<Result> {
    const args = { ...own, document_id: this.#id };
    const reply = await this.executor.execute({ name, args, progress: this.progress });
    if (reply.kind === "failure") {
      const namesOwnPlace = name === "add_markdown" && /^[^:]+, line \d+: /.test(reply.failure.message);
      throw place && !namesOwnPlace ? failureAt(place, reply.failure) : reply.failure;
    }
    const { result } = reply as { result: Result };
    for (const warning of result.warnings) this.warnings.add(warning);
    return result;
  }
}
