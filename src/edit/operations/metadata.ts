import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { get, put, textString } from "../../pdf/mod.ts";
import { writeDescription } from "../document/description.ts";
import { Xmp } from "../document/xmp.ts";
import { defineOperation, type Operation } from "./operation.ts";

const entry = z.string().refine((text) => !/[^\P{Cc}\t\n\r]/u.test(text), "must have no control character");

export const metadata: Operation = defineOperation({
  input: {
    title: entry.optional(),
    author: entry.optional(),
    subject: entry.optional(),
    keywords: z.union([entry, z.array(entry).transform((list) => list.join(", "))]).optional(),
    creator: entry.optional(),
    language: z.string().regex(/^[a-z]{2,3}(-[a-z\d]{1,8})*$/i, "must be a tag such as en or pt-BR").optional(),
  },
  run(args, { file, claims, job }) {
    const count = Object.keys(args).length;
    if (count === 0) throw new Failure("it sets nothing", "give title, author, subject, keywords, creator or language");
    if (get(file.catalog, "Metadata") && !Xmp.of(file)) {
      job.warn("the XMP metadata could not be read, so it was dropped and cannot contradict the new values");
      put(file.catalog, "Metadata", undefined);
    }
    writeDescription(file, claims, args);
    if (args.language) {
      put(file.catalog, "Lang", textString(args.language));
      Xmp.of(file)?.set("dc:language", args.language);
    }
    return { count };
  },
});
