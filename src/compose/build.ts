import { failureAt } from "../base/failure.ts";
import type { Result } from "../executor/commit.ts";
import type { Executor } from "../executor/executor.ts";
import type { Plan } from "./plan.ts";

/** Carries out a plan and writes its PDF. The result is `output_pdf`'s, with the warnings of every step. */
export async function build(
  executor: Executor,
  plan: Plan,
  path: string,
  progress?: (done: number, total?: number) => void,
): Promise<Result> {
  const warnings = new Set(plan.warnings);
  const call = async (name: string, args: Record<string, unknown>, place?: string): Promise<Result> => {
    const reply = await executor.execute({ name, args, progress });
    if (reply.kind === "failure") throw place ? failureAt(place, reply.failure) : reply.failure;
    const { result } = reply as { result: Result };
    for (const warning of result.warnings) warnings.add(warning);
    return result;
  };

  const { document_id } = (await call("create_pdf", plan.settings, plan.name)).data!;
  try {
    for (const { tool, args, place } of plan.operations) await call(tool, { ...args, document_id }, place);
    const { data } = await call("output_pdf", { document_id, file_path: path });
    return { data: { ...data, ...warnings.size > 0 && { warnings: [...warnings] } }, warnings: [...warnings] };
  } catch (error) {
    await executor.execute({ name: "close_document", args: { document_id } });
    throw error;
  }
}
