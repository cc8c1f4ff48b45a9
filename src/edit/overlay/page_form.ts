import { latin1Bytes } from "../../base/bytes.ts";
import { invert } from "../../model/box.ts";
import { getRaw, type Page, type PdfFile, type PDFRef, put } from "../../pdf/mod.ts";
import { nameOf, type Operation } from "../content/operation.ts";
import { ResourcePruner } from "../content/resource_pruner.ts";
import { pageContent, pageScope } from "../content/resources.ts";
import { isolated, writeContent } from "../content/write_content.ts";
import { ObjectCopier } from "../objects/object_copier.ts";
import { uprightToUser } from "./overlay.ts";

/** Its tags belong to another file's structure. Layers stay. */
function untagged(operations: readonly Operation[]): Operation[] {
  const kept: boolean[] = [];
  return operations.filter(({ operator, operands }) => {
    if (operator === "EMC") return kept.pop();
    return operator !== "BMC" && operator !== "BDC" || kept[kept.push(nameOf(operands[0]) === "OC") - 1];
  });
}

/** A page of another file as a form of this one, upright and in points from its lower left. */
export function pageForm(target: PdfFile, source: PdfFile, page: Page): PDFRef {
  const operations = isolated(untagged(pageContent(page).operations)), copier = new ObjectCopier(source, target);
  const resources = new ResourcePruner(source).usedBy(operations, pageScope(page)), group = getRaw(page.dict, "Group");
  const entries = { Type: "XObject", Subtype: "Form", BBox: page.cropBox, Matrix: [...invert(uprightToUser(page))] };
  const form = target.makeStream(entries, latin1Bytes(writeContent(operations)));
  put(form.dict, "Resources", copier.copy(resources));
  put(form.dict, "Group", group && copier.copy(group));
  return target.add(form);
}
