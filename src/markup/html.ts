import { quote } from "../base/failure.ts";
import type { Block, Figure, Marks, Note, Setting } from "../model/blocks.ts";
import type { Image } from "../model/image.ts";
import { linkTarget } from "../model/link_target.ts";
import type { Align, Color } from "../model/style.ts";
import { BlockBuilder, inlinesOf } from "./block_builder.ts";
import { attribute, childElements, type Element, isElement, type Node, parseHtml, textWithin } from "./dom.ts";
import { listOf } from "./html_list.ts";
import { tableOf } from "./html_table.ts";
import { alignOf, backgroundOf, type Declarations, declarationsOf, marksWithin, PAPER, parseLength } from "./styles.ts";

/** What markup needs from outside. */
export interface Surroundings {
  image(source: string, alt: string | undefined): Image;
  findFamily(name: string): string | undefined;
  warn(message: string): void;
}

/** What an element hands down to its content. */
export interface Inherited {
  marks: Marks;
  align?: Align;
  /** The colour behind it. */
  backdrop?: Color;
  keepsSpaces?: boolean;
}

const NOT_CONTENT = new Set("head script template noscript title rp colgroup".split(" "));
const NOT_DRAWN = new Set("style svg canvas video audio iframe object embed math select textarea".split(" "));
const BLOCKS = new Set([
  ..."html body p div section article main header footer nav aside address center details summary".split(" "),
  ..."h1 h2 h3 h4 h5 h6 blockquote ul ol li dl dt dd table form fieldset figure figcaption".split(" "),
]);
const HEADING = /^h[1-6]$/;
const PAGE_BREAK = /^(always|page|left|right)$/;

export function htmlToBlocks(html: string, surroundings: Surroundings): Block[] {
  return new HtmlReader(surroundings).blocksIn([parseHtml(html)], { marks: {} });
}

export class HtmlReader {
  #notes = new Map<string, Note>();

  constructor(private readonly surroundings: Surroundings) {}

  blocksIn(nodes: Node[], inherited: Inherited): Block[] {
    const builder = new BlockBuilder();
    for (const node of nodes) this.#read(node, inherited, builder);
    return builder.finish();
  }

  inherit(element: Element, declared: Declarations, outer: Inherited): Inherited {
    const marks = marksWithin(element, declared, outer.marks, this.surroundings.findFamily);
    return {
      marks,
      align: element.tagName === "center" ? "center" : alignOf(declared) ?? outer.align,
      backdrop: backgroundOf(declared) ?? outer.backdrop,
      keepsSpaces: declared["white-space"]?.startsWith("pre") ?? outer.keepsSpaces,
    };
  }

  #read(node: Node, outer: Inherited, out: BlockBuilder): void {
    if (!isElement(node)) {
      if ("value" in node && outer.keepsSpaces) out.addInline({ ...outer.marks, text: textWithin(node) }, outer.align);
      else if ("value" in node) out.addText(node.value, outer.marks, outer.align);
      else if ("data" in node) this.#readComment(node.data, out);
      return;
    }
    const name = node.tagName;
    if (NOT_DRAWN.has(name) || (name === "head" && childElements(node, "style").length)) {
      this.surroundings.warn(
        /style|head/.test(name) ? "style sheets are ignored; use style attributes" : `<${name}> is not drawn`,
      );
    }
    const declared = declarationsOf(node);
    if (
      NOT_DRAWN.has(name) || NOT_CONTENT.has(name) || declared.display === "none" ||
      attribute(node, "hidden") !== undefined
    ) return;

    const breaks = (side: string): boolean =>
      PAGE_BREAK.test(declared[`page-break-${side}`] ?? declared[`break-${side}`] ?? "");
    if (breaks("before")) out.addBlock({ kind: "page_break" });
    const inherited = this.inherit(node, declared, outer);
    const isBlock = standsAlone(name, declared);
    const setting = isBlock ? settingOf(node, declared, inherited, outer) : undefined;
    const anchor = attribute(node, "id") ?? (name === "a" ? attribute(node, "name") : undefined);
    if (isBlock) out.endParagraph();
    if (anchor && !HEADING.test(name)) out.addAnchor(anchor.toLowerCase());
    const own = setting ? new BlockBuilder() : out;
    this.#readElement(node, declared, inherited, own);
    for (const block of setting ? own.finish() : []) {
      out.addBlock({ ...block, setting: { ...setting, ...block.setting } });
    }
    if (breaks("after")) out.addBlock({ kind: "page_break" });
  }

  #readComment(text: string, out: BlockBuilder): void {
    if (/^\s*(page[ _-]?break|new[ _-]?page)\s*$/i.test(text)) out.addBlock({ kind: "page_break" });
    else if (/^\s*toc\s*$/i.test(text)) out.addBlock({ kind: "contents" });
  }

  #readElement(element: Element, declared: Declarations, inherited: Inherited, out: BlockBuilder): void {
    const { tagName: name, childNodes } = element;
    const { marks, align } = inherited;
    const [cites, defines] = [attribute(element, "data-cite"), attribute(element, "data-note")];
    if (cites !== undefined) return out.addInline({ text: "", note: this.#note(cites) }, align);
    if (defines !== undefined) return void (this.#note(defines).blocks = this.blocksIn(childNodes, { marks: {} }));
    if (HEADING.test(name)) return this.#readHeading(element, declared, inherited, out);
    switch (name) {
      case "br":
        return out.addInline({ text: "\n" }, align);
      case "hr":
        return out.addBlock({ kind: "rule" });
      case "pre":
        return out.addBlock({ kind: "code", text: textWithin(element).replace(/\n$/, "") });
      case "blockquote":
        return out.addBlock({ kind: "quote", blocks: this.blocksIn(childNodes, inherited) });
      case "ul":
      case "ol":
        return out.addBlock(listOf(element, declared, inherited, this));
      case "table":
        return out.addBlock(tableOf(element, declared, inherited, this));
      case "img":
        return this.#readImage(element, declared, inherited, out);
      case "figure":
        return this.#readFigure(element, inherited, out);
    }
    const isBlock = standsAlone(name, declared);
    const background = isBlock ? undefined : backgroundOf(declared);
    const link = name === "a" ? this.#link(attribute(element, "href")) : undefined;
    const within = background || link
      ? { ...inherited, marks: { ...marks, ...background && { background }, ...link && { link } } }
      : inherited;
    // Their children stand apart, though no space parts them in the source.
    const spreads = /flex|grid/.test(declared.display ?? "");
    if (name === "q") out.addText("“", marks, align);
    for (const child of childNodes) {
      this.#read(child, within, out);
      if (spreads) out.addText(" ", marks, align);
    }
    if (name === "q") out.addText("”", marks, align);
    if (isBlock) out.endParagraph();
  }

  #readHeading(element: Element, declared: Declarations, inherited: Inherited, out: BlockBuilder): void {
    // The size of the text around it is not a heading's.
    const { size, ...marks } = inherited.marks;
    const blocks = this.blocksIn(element.childNodes, { ...inherited, marks });
    const inlines = inlinesOf(blocks);
    for (const block of blocks) if (!("inlines" in block)) out.addBlock(block);
    const [level, id] = [Number(element.tagName[1]), attribute(element, "id")?.toLowerCase()];
    for (const block of blocks) if ("inlines" in block) block.setting?.anchors?.forEach((name) => out.addAnchor(name));
    if (inlines.length === 0) return;
    out.addBlock({
      kind: "heading",
      level,
      inlines,
      align: inherited.align,
      id,
      size: declared["font-size"] ? size : undefined,
    });
  }

  #readImage(element: Element, declared: Declarations, { marks, align }: Inherited, out: BlockBuilder): void {
    const [source = "", alt, caption] = ["src", "alt", "title"].map((name) => attribute(element, name));
    if (/^((https?:)?\/\/|cid:)/i.test(source) || !source) {
      this.surroundings.warn(`the image ${quote(source)} is replaced by its alt text: nextpdf has no network`);
      return out.addText(alt ?? "", { ...marks, italic: true }, align);
    }
    const [width, height] = [parseLength(declared.width), parseLength(declared.height)];
    out.addBlock({ kind: "figure", image: this.surroundings.image(source, alt), alt, caption, width, height, align });
  }

  #readFigure(element: Element, inherited: Inherited, out: BlockBuilder): void {
    const [caption] = childElements(element, "figcaption");
    const blocks = this.blocksIn(element.childNodes.filter((child) => child !== caption), inherited);
    const figure = blocks.findLast((block): block is Figure => block.kind === "figure");
    if (caption && figure) figure.caption = textWithin(caption).replace(/\s+/g, " ").trim();
    for (const block of blocks) out.addBlock(block);
    if (caption && !figure) this.#read(caption, inherited, out);
  }

  #link(href: string | undefined): Marks["link"] {
    const target = href ? linkTarget(href) : undefined;
    if (href && !target) {
      this.surroundings.warn(`the link to ${quote(href)} is left as plain text: its scheme is not safe`);
    }
    return target ? { target } : undefined;
  }

  #note(id: string): Note {
    if (!this.#notes.has(id)) this.#notes.set(id, { blocks: [] });
    return this.#notes.get(id)!;
  }
}

function standsAlone(name: string, { display = "" }: Declarations): boolean {
  return BLOCKS.has(name) || /^(block|flex|grid)$/.test(display);
}

/** What a block element gives to all the blocks within it. A table shades its own cells. */
function settingOf(element: Element, declared: Declarations, own: Inherited, outer: Inherited): Setting | undefined {
  const isShaded = (own.backdrop ?? PAPER) !== (outer.backdrop ?? PAPER) && element.tagName !== "table";
  const isDirected = declared.direction === "rtl" || declared.direction === "ltr";
  if (!isShaded && !isDirected) return undefined;
  return {
    ...isShaded && { shade: { color: own.backdrop! } },
    ...isDirected && { rightToLeft: declared.direction === "rtl" },
  };
}
