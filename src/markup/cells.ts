import { createDocument, createElement, type Element } from "../model/element.ts";

export interface Cells {
  caption?: string;
  head?: string[];
  body: string[][];
}

/** A document with one table, whose rows all have `width` cells. */
export function tableDocument({ caption, head, body }: Cells, width: number): Element {
  const row = (name: string, cells: string[]): Element =>
    createElement(
      "tr",
      {},
      Array.from({ length: width }, (_, at) => createElement(name, {}, cells[at] ? [cells[at]] : [])),
    );
  const parts = [
    ...caption ? [createElement("caption", {}, [caption])] : [],
    ...head ? [createElement("thead", {}, [row("th", head)])] : [],
    createElement("tbody", {}, body.map((cells) => row("td", cells))),
  ];
  return createDocument([createElement("table", { class: "pdf-text" }, parts)]);
}
