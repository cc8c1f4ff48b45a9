import { Failure } from "../../../src/base/failure.ts";
import { openCascade } from "../../../src/css/mod.ts";
import { attribute, childElements, parseHtml } from "../../../src/markup/dom.ts";

const PAGE = { width: 600, height: 800, margins: { top: 50, right: 50, bottom: 50, left: 50 } };

/** Styles every element. `files` are what URLs lead to, and the rest are the cascade's options. */
export function styled(html, { files = {}, doctype = "<!doctype html>", ...options } = {}) {
  const root = parseHtml(doctype + html);
  const warnings = [];
  const asked = [];
  const read = (url, base) => {
    const path = new URL(url, `file:///${base ?? ""}`).pathname.slice(1);
    asked.push(path);
    if (!(path in files)) throw new Failure(`${path} does not exist`);
    return { path, bytes: typeof files[path] === "string" ? new TextEncoder().encode(files[path]) : files[path] };
  };
  const loader = { read, picture: (url, base) => ({ title: read(url, base).path }) };
  const cascade = openCascade({
    root,
    name: "in.html",
    loader,
    warn: (text) => warnings.push(text),
    page: PAGE,
    ...options,
  });
  const styles = new Map();
  const byId = {};
  const visit = (element, parent) => {
    const style = cascade.styleOf(element, parent);
    styles.set(element, style);
    byId[attribute(element, "id") ?? element.tagName] ??= element;
    for (const child of childElements(element)) visit(child, style);
  };
  visit(root, cascade.initial);
  const of = (id) => styles.get(byId[id]);
  const pseudo = (id, name) => cascade.pseudoStyleOf(byId[id], name, of(id));
  const page = (kind = {}) =>
    cascade.pageStyles({ name: "", number: 1, side: "right", blank: false, ...kind }, of("html"));
  return { cascade, warnings, asked, styles, byId, of, pseudo, page };
}

/** The style of a paragraph with these declarations, in a parent with `around`. */
export function declared(declarations, around = "") {
  return styled(`<style>div { ${around} } p { ${declarations} }</style><div><p>`).of("p");
}
