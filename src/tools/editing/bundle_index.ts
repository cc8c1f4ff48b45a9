import type { IndexOrder } from "../../edit/assemble/bundle.ts";
import { mmToPoints } from "../../base/units.ts";
import type { Context } from "../../executor/tool.ts";
import { documentDate } from "../../host/clock.ts";
import { requireColor } from "../../model/color.ts";
import { type Conformance, CONFORMANCES, STANDARDS } from "../../model/conformance.ts";
import { applyChange, type Draft, newDraft } from "../../model/draft.ts";
import { createDocument, createElement, type Element } from "../../model/element.ts";
import { pageSize } from "../../model/page_size.ts";
import { addContent } from "../building/add_content.ts";

const MARGIN = mmToPoints(25);
const SHEET = `
  html { font: 11pt/1.35 sans-serif }
  body { margin: 0 }
  h1 { font-size: 18pt; margin: 0 0 14pt }
  table { width: 100%; border-collapse: collapse }
  td { padding: 5pt 0; border-bottom: 0.5pt solid #ccc; vertical-align: baseline; overflow-wrap: anywhere }
  td:first-child { width: 3em; color: #555 }
  td:last-child { width: 4em; text-align: right }
  tr { break-inside: avoid }
  a { color: inherit; text-decoration: none }`;

/** Those of our standards that the claims name. */
function conformanceOf(claims: string[]): Conformance[] {
  const stated = (key: string): string | undefined => claims.find((claim) => claim.startsWith(key))?.split("=")[1];
  return CONFORMANCES.filter((each) => {
    const { family, part, level } = STANDARDS[each];
    return stated(`${family}id:part`) === `${part}` && stated(`${family}id:conformance`) === level;
  });
}

function contentOf({ entries }: IndexOrder, heading: string, ownPages: number): Element {
  const rows = entries.map(({ title, page, url }, at) => {
    const link = (text: string): Element => createElement("a", { href: url }, [text]);
    const cells = [`${at + 1}`, link(title), link(`${page + ownPages}`)];
    return createElement("tr", {}, cells.map((cell) => createElement("td", {}, [cell])));
  });
  return createDocument([
    createElement("h1", {}, [heading]),
    createElement("table", {}, [createElement("tbody", {}, rows)]),
  ]);
}

/** A bundle's index, on Letter if its first page is, and otherwise on A4. */
export async function makeIndex(order: IndexOrder, heading: string, context: Context): Promise<Uint8Array> {
  const { firstPage, language, claims } = order, letter = pageSize("Letter");
  const isLetter = Math.abs(Math.min(firstPage.width, firstPage.height) - letter.width) < 2;
  const settings = {
    title: heading,
    language,
    margins: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
    conformance: conformanceOf(claims),
    accent: requireColor("black"),
    fontPaths: context.config.font_dirs,
  };
  const typeset = async (ownPages: number): Promise<Draft> => {
    const draft = newDraft(settings, isLetter ? letter : pageSize("A4"));
    const addition = { root: contentOf(order, heading, ownPages), theme: "browser" as const, css: SHEET };
    applyChange(draft, (await addContent("", { ...context, draft: () => draft, checkpoint }, addition)).change!);
    return draft;
  };
  // The merge has reported its progress already, and that may only grow.
  const checkpoint = (): Promise<void> => context.checkpoint();
  // The numbers' column has a fixed width, so they cannot change the length of the index.
  const trial = await typeset(1);
  const draft = trial.pages.length === 1 ? trial : await typeset(trial.pages.length);
  return (await import("../../write/document.ts")).writeDocument(draft, documentDate());
}
