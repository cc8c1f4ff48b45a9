// A document of several parts, such as the invoices of a run, each of which was laid out as if it were alone.
import { type Draft, partsOf } from "../model/draft.ts";
import type { AnchorItem, Item, Page, Tag } from "../model/frame.ts";

/** Each part's pages with a bookmark, a structure element and names for links that are the part's alone. */
export function separateParts(draft: Draft): Draft[] {
  const parts = partsOf(draft);
  if (parts.length === 1 && draft.bookmark === undefined) return parts;
  const titles = parts.map(({ settings }) => settings.title);
  const titlesDiffer = titles.every(Boolean) && new Set(titles).size === parts.length;
  return parts.map((part, at) => {
    const title = titlesDiffer ? titles[at]! : part.bookmark ?? titles[at] ?? String(at + 1);
    const { language } = part.settings;
    const details = language === parts[0].settings.language ? undefined : { language };
    return { ...part, pages: apart(part.pages, { role: "Part", parent: undefined, order: at, details }, title) };
  });
}

/** What the file says of itself: as its first part does, with a title that spans them all. */
export function settingsOf(parts: Draft[]): Draft["settings"] {
  return { ...parts[0].settings, title: titleOf(parts.map(({ settings }) => settings.title)) };
}

function titleOf(titles: (string | undefined)[]): string | undefined {
  const [first, last] = [titles.find(Boolean), titles.findLast(Boolean)];
  return first === last ? first : `${first} – ${last}`;
}

function isDrawing(item: Item): boolean {
  if (item.kind === "group") return !item.content && !item.artifact && !item.blend && item.items.every(isDrawing);
  return item.kind === "path" || item.kind === "rect";
}

function apart(pages: Page[], root: Tag, title: string): Page[] {
  const own = (name: string): string => `${root.order} ${name}`;
  const copies = new Map<Tag, Tag>();
  const within = (tag: Tag | undefined): Tag => {
    if (!tag) return root;
    const { parent, details } = tag;
    if (!copies.has(tag)) {
      const refers = details?.refers?.map(own);
      copies.set(tag, { ...tag, parent: within(parent), details: refers ? { ...details, refers } : details });
    }
    return copies.get(tag)!;
  };
  const moved = (item: Item): Item => {
    if (item.kind === "group") {
      // A logo in SVG comes again with every record.
      if (item.transform && isDrawing(item)) return { ...item, shared: true };
      const content = item.content && { ...item.content, tag: within(item.content.tag) };
      return { ...item, content, items: item.items.map(moved) };
    }
    if (item.kind === "anchor") {
      const heading = item.heading && { ...item.heading, level: item.heading.level + 1 };
      return { ...item, tag: within(item.tag), name: item.name === undefined ? undefined : own(item.name), heading };
    }
    if (item.kind === "field") {
      // Fields of one name would share one value.
      const widget = { ...item.widget, name: `${root.order + 1}.${item.widget.name}` };
      return { ...item, tag: within(item.tag), widget };
    }
    if (!("tag" in item)) return item;
    const tag = item.tag && within(item.tag);
    return item.kind === "link" && item.target.startsWith("#")
      ? { ...item, tag, target: `#${own(item.target.slice(1))}` }
      : { ...item, tag };
  };
  const start: AnchorItem = { kind: "anchor", x: 0, y: 0, tag: root, heading: { level: 1, title, closed: true } };
  return pages.map((page, at) => ({
    ...page,
    items: [...at === 0 ? [start] : [], ...page.items.map(moved)],
    notes: page.notes.map(moved),
  }));
}
