import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { Source, source } from "../../executor/fields.ts";
import { opaque, partResult, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { fileInfo } from "../../host/files.ts";
import { listPaging, partOf } from "./paging.ts";

export const listPdfs = defineTool({
  name: "list_pdfs",
  tier: "core",
  risk: "safe",
  description: "List the PDFs that may be read.",
  input: () => ({ folder: source().optional(), ...listPaging }),
  result: () => ({ file_count: z.int(), folders: strings(), files: z.array(opaque()), ...partResult() }),
  run(args, context) {
    const { folders } = context.status();
    const found = args.folder
      ? context.pdfsIn(args.folder)
      : folders.flatMap((folder) => context.pdfsIn(new Source(folder)) ?? []);
    if (!found) {
      throw new Failure("folder is not a folder that may be read", `use ${folders.join(" or ")}, or one in it`);
    }
    const paths = [...new Set(found.map(({ text }) => text))], { files, ...paging } = partOf(args, { files: paths });
    const described = files.map((path) => {
      const info = fileInfo(path);
      return { path, file_size: info?.size, modified: info?.mtime?.toISOString() };
    });
    return { data: { file_count: paths.length, folders, files: described, ...paging } };
  },
});
