import * as z from "zod";
import { Failure, failureAt, PolicyFailure } from "../../base/failure.ts";
import type { Output } from "../../base/output.ts";
import { basename } from "../../base/path.ts";
import { validate } from "../../base/validate.ts";
import type { OperationName } from "../../model/edit_operations.ts";
import { settleSignatures } from "../document/signed_edits.ts";
import { type EditInput, type Job, openDecrypted } from "../job.ts";
import { field } from "./add_field.ts";
import { comment, highlight, link, strike } from "./annotate.ts";
import { attach } from "./attach.ts";
import { crop } from "./crop.ts";
import { Editor, type Means } from "./editor.ts";
import { flatten } from "./flatten.ts";
import { metadata } from "./metadata.ts";
import { bookmarks, pageLabels } from "./navigation.ts";
import type { Operation, Report } from "./operation.ts";
import { replace } from "./replace.ts";
import { sanitize } from "./sanitize.ts";
import { stamp, watermark } from "./stamp.ts";
import { html, image, text } from "./write_on.ts";

const OPERATIONS: Record<OperationName, Operation> = {
  text,
  image,
  html,
  stamp,
  watermark,
  replace,
  highlight,
  strike,
  comment,
  link,
  field,
  bookmarks,
  page_labels: pageLabels,
  metadata,
  attach,
  crop,
  flatten,
  sanitize,
};

export interface Order extends Record<string, unknown> {
  op: OperationName;
}

export interface Edited {
  output: Output;
  pageCount: number;
  reports: (Report & { op: string })[];
}

/** Applies all the operations in order, or fails and names the one that could not be. */
export async function editPdf(
  job: Job,
  input: EditInput & { path?: string },
  orders: readonly Order[],
  { means, dropSignatures }: { means: Means; dropSignatures: boolean },
): Promise<Edited> {
  async function inOperation<T>(at: number, work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const isOurs = error instanceof Failure && !(error instanceof PolicyFailure);
      throw isOurs
        ? failureAt(orders.length > 1 ? `operation ${at + 1} (${orders[at].op})` : orders[at].op, error)
        : error;
    }
  }

  const steps = [];
  for (const [at, { op, ...given }] of orders.entries()) {
    const { input: shape, kind, run } = OPERATIONS[op];
    const args = await inOperation(at, () => validate(z.strictObject(shape), given, { noun: "key" }));
    steps.push({ op, args, run, kind: kind?.(args) ?? "other" });
  }
  const source = openDecrypted(job, input);
  const appends = settleSignatures(job, source, steps, dropSignatures);
  const editor = new Editor(job, source, means, input.path && basename(input.path), appends), reports = [];
  for (const [at, { op, args, run }] of steps.entries()) {
    reports.push({ op, ...await inOperation(at, () => run(args, editor)) });
  }
  return { output: editor.save(), pageCount: source.pages.length, reports };
}
