import { decodeText } from "../../base/decode_text.ts";
import { messageOf } from "../../base/failure.ts";
import { checkpoints } from "../../executor/checkpoints.ts";
import { COMMAND_PATHS } from "../../executor/path_policy.ts";
import type { Tool } from "../../executor/tool.ts";
import type { Config } from "../../host/config.ts";
import type { StagedFile } from "../../host/files.ts";
import { withLocalValues } from "../../template/local_values.ts";
import { holdingPaths } from "../held_output.ts";
import { commandExecutor, telling } from "../invocation.ts";
import type { ProtectionArguments } from "../new_passwords.ts";
import { build } from "../../compose/build.ts";
import type { Look } from "../../compose/look.ts";
import type { Task } from "../../compose/output_names.ts";
import type { Input } from "../../compose/plan.ts";
import { plannerOf } from "../../compose/planner.ts";

/** What all the records of a run are made with. */
export interface Recipe {
  input: Input;
  flags: Look;
  protection: ProtectionArguments;
}

/** What every thread is given. Each takes the next task that no other has, so that none stands idle. */
export interface Batch extends Recipe {
  config: Config;
  audit: boolean;
  strict: boolean;
  tasks: Task[];
  /** Shared memory: the index of the next task. */
  next: Int32Array;
}

export interface Report {
  task: number;
  problem?: string;
  warnings: string[];
  /** Under --strict, its file, which the main thread puts in place once the whole batch has proved clean. */
  held: (StagedFile | Uint8Array)[];
}

export async function workThrough(
  batch: Batch,
  tools: readonly Tool[],
  report: (report: Report) => void,
  onRead?: (path: string) => void,
): Promise<void> {
  const { input, flags, tasks, next } = batch;
  const held: Report["held"] = [];
  const paths = batch.strict ? holdingPaths((output) => held.push(output)) : COMMAND_PATHS;
  const executor = commandExecutor(tools, batch.config, batch.audit, telling(paths, onRead));
  const planFor = plannerOf(input, flags, (path) => decodeText(telling(paths, onRead).read(path).bytes, path));
  const { pass } = checkpoints({});
  for (let at; (at = Atomics.add(next, 0, 1)) < tasks.length;) {
    const task = tasks[at];
    try {
      if ("problem" in task) throw new Error(task.problem);
      const plan = { ...await planFor(task.data), protection: batch.protection };
      const { warnings } = await build(executor, plan, task.path);
      report({ task: at, warnings: warnings.concat(task.warning ?? []), held: held.splice(0) });
    } catch (error) {
      report({ task: at, problem: messageOf(error), warnings: [], held: [] });
    }
    // A record never waits on anything, so without a pause this thread would not hear from the others until the end.
    await pass();
  }
}

/** The worker's side: says that it is ready, and works through the batch that it is then sent. */
export function serveBatch(tools: readonly Tool[]): void {
  const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  scope.onmessage = ({ data }) => {
    withLocalValues((data as Batch).tasks);
    return workThrough(data, tools, (report) => scope.postMessage(report));
  };
  scope.postMessage("ready");
}
