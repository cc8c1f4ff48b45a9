import { addClass, attribute, createElement, type Element, forEachElement, setChildren } from "../model/element.ts";
import { type Word, wordFor } from "./words.ts";

/** Heads each of Markdown's alerts with its kind: in English, as on GitHub, where the language has no words here. */
export function titleAlerts(body: Element, language: string | undefined): void {
  forEachElement(body, (quote) => {
    const kind = quote.tagName === "blockquote" && attribute(quote, "data-alert") as Word | undefined;
    const title = kind && (wordFor(kind, language) ?? wordFor(kind));
    if (!title) return;
    addClass(quote, `pdf-alert pdf-${kind}`);
    setChildren(quote, [createElement("p", { class: "pdf-alert-title" }, [title]), ...quote.childNodes]);
  });
}
