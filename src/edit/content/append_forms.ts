import { latin1Bytes } from "../../base/bytes.ts";
import { getDict, type Page, type PdfFile, type PDFRef, put } from "../../pdf/mod.ts";
import { type Operation, operation } from "./operation.ts";
import { lookUp, pageContent, pageScope } from "./resources.ts";
import { isolated, writeContent } from "./write_content.ts";

/** Draws form XObjects over all that a page shows, in its user space, whatever state its own content leaves behind. */
export function appendForms(file: PdfFile, page: Page, forms: readonly PDFRef[]): void {
  if (!page.resources) put(page.dict, "Resources", page.resources = file.makeDict());
  const { resources } = page;
  if (!getDict(resources, "XObject")) put(resources, "XObject", {});
  const draws = forms.map((form): Operation => {
    let name = `Added${form.objectNumber}`;
    while (lookUp(pageScope(page), { category: "XObject", name })) name += "_";
    put(getDict(resources, "XObject")!, name, form);
    return operation("Do", { name });
  });
  const content = writeContent(isolated(pageContent(page).operations).concat(draws));
  put(page.dict, "Contents", file.add(file.makeStream({}, latin1Bytes(content))));
}
