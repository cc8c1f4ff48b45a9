import { Failure } from "../base/failure.ts";
import { basename } from "../base/path.ts";
import { absolutePath } from "../host/paths.ts";

const FILE_MARK = "{file}";

/** Where each input's result goes. `{file}` in the pattern stands for the input's name. */
export function outputsOf(sources: string[], pattern: string): string[] {
  if (sources.length > 1 && !pattern.includes(FILE_MARK)) {
    throw new Failure("with several PDFs, -o must name a file for each", `write it as -o 'out/${FILE_MARK}'`);
  }
  if (sources.includes("-") && pattern.includes(FILE_MARK)) throw new Failure(`stdin has no name for ${FILE_MARK}`);
  const keyOf = (path: string): string => absolutePath(path).normalize().toLowerCase();
  const outputs = sources.map((source) => pattern.split(FILE_MARK).join(basename(source)));
  const inputs = new Map(sources.map((source, at) => [keyOf(source), at])), taken = new Map<string, string>();
  outputs.forEach((output, at) => {
    const key = keyOf(output);
    if (taken.has(key)) throw new Failure(`${taken.get(key)} and ${sources[at]} would both be written to ${output}`);
    if ((inputs.get(key) ?? at) !== at) throw new Failure(`${sources[at]} would be written over the input ${output}`);
    taken.set(key, sources[at]);
  });
  return outputs;
}
