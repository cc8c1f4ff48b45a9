import { concatBytes } from "../../src/base/bytes.ts";
import { loadCredentials } from "../../src/sign/mod.ts";
import { writeCms } from "../../src/sign/cms/write_cms.ts";
import { bytesOf, textOf } from "./revisions.ts";

/**
 * The last signature made again, truly, over the ranges that `choose(gapStart, gapEnd, length)` gives.
 * `signer` is a key and its chain, or a function from the content to the CMS.
 */
export async function resigned(pdf, signer, choose = (start, end, length) => [0, start, end, length - end]) {
  let text = textOf(pdf);
  const found = [...text.matchAll(/(?<=\/ByteRange )(\[.*?\] *)(\/Contents )(<\w+>)/g)].at(-1);
  const start = found.index + found[1].length + found[2].length;
  const end = start + found[3].length;
  const range = choose(start, end, pdf.length);
  const put = (at, part) => text = text.slice(0, at) + part + text.slice(at + part.length);
  put(found.index, `[${range.join(" ")}]`.padEnd(found[1].length));
  const content = [0, 2].map((index) => bytesOf(text.substr(range[index], range[index + 1])));
  const cms = typeof signer === "function"
    ? await signer(concatBytes(content))
    : await writeCms(await loadCredentials({ key: signer.key, certificate: signer.chain }, new Date()), content);
  return bytesOf(put(start + 1, cms.toHex().padEnd(end - start - 2, "0")));
}
