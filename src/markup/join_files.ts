// Several files as one document, with the links between them.
import { Failure } from "../base/failure.ts";
import { dirname, isAbsolute, relative, resolve, sep } from "../base/path.ts";
import {
  attribute,
  childElements,
  createElement,
  type Element,
  forEachElement,
  setAttribute,
  setChildren,
} from "../model/element.ts";
import type { FileLink } from "../model/file_link.ts";
import { percentDecoded } from "../model/link_target.ts";

export interface ParsedFile {
  root: Element;
  path: string;
}

/** Moves the other files' content into the first, each from a new page. Their relative links then count from the first. */
export function joinFiles(files: ParsedFile[]): FileLink[] {
  const contents = new Map<string, Element[]>();
  for (const { root, path } of files) {
    if (contents.has(resolve(path))) throw new Failure(`${path} is given twice`);
    contents.set(resolve(path), childElements(partOf(root, "body")));
  }
  const [first] = files;
  const links: FileLink[] = [];
  let notes = 0;
  for (const { root, path } of files) {
    const earlierNotes = notes;
    forEachElement(root, (element) => {
      if (root !== first.root) element.file = path;
      for (const each of element.attrs) {
        if (each.name === "data-note") notes++;
        if (each.name === "data-note" || each.name === "data-cite") each.value = `${Number(each.value) + earlierNotes}`;
      }
      const href = /^(a|link)$/.test(element.tagName) ? attribute(element, "href") : undefined;
      if (!href || href === "#" || /^([a-z][a-z\d+.-]*:|www\.|\/)/i.test(href) || isAbsolute(href)) return;
      const [, file, name = ""] = href.match(/^([^?#]*)[^#]*(?:#(.*))?$/s)!;
      const within = contents.get(file ? resolve(dirname(path), percentDecoded(file)) : resolve(path));
      if (within) links.push({ link: element, within, name: percentDecoded(name).toLowerCase() });
      const folder = relative(dirname(first.path), dirname(path)).replaceAll(sep, "/");
      if (file && folder) setAttribute(element, "href", `${folder}/${href}`);
    });
    if (root === first.root) continue;
    append(partOf(first.root, "head"), partOf(root, "head").childNodes);
    const pageBreak = createElement("div", { class: "pdf-page-break" });
    append(partOf(first.root, "body"), [pageBreak, ...partOf(root, "body").childNodes]);
    append(first.root, childElements(root, "section"));
  }
  return links;
}

function partOf(root: Element, name: "head" | "body"): Element {
  return childElements(root, name)[0] ?? root;
}

function append(parent: Element, nodes: Element["childNodes"]): void {
  setChildren(parent, parent.childNodes.concat(nodes));
}
