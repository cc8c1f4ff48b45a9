import { fromDataUri } from "../base/data_uri.ts";
import { Failure, quote } from "../base/failure.ts";
import { openSvgSheets } from "../css/svg_styles.ts";
import { isBitmap, readImage } from "../images/read_image.ts";
import { attribute, type Element, forEachElement, parentOf, SVG } from "../model/element.ts";
import type { Image } from "../model/image.ts";
import type { SvgOptions } from "./mod.ts";
import { parseSvg } from "./parse_svg.ts";
import { computeStyle, INITIAL, pageStyle, specifiedValues, type SvgStyle } from "./styles.ts";

/** An element, with the file that it stands in. */
export interface Target {
  element: Element;
  drawing: Drawing;
}

type Sheets = ReturnType<typeof openSvgSheets>;

/** What an element is given while it inherits the variables `around`. */
interface Cascaded extends Pick<SvgStyle, "variables"> {
  around: SvgStyle["variables"];
  specified: string[][];
}

/** What the page's own style already holds for an inline drawing's root, and what its box applies. */
const OF_THE_PAGE =
  /^(color|font.*|letter-spacing|line-height|text-align|width|height|opacity|transform.*|translate|rotate|scale|mix-blend-mode|background-color)$/;
const MOST_WARNINGS = 20;

const idsByTop = new WeakMap<Element, Map<string, Element>>();

/** One file, or one `svg` element of a page: its styles, what it refers to, and its warnings. */
export class Drawing {
  #sheets = new Map<Element, Sheets>();
  #cascaded = new Map<Element, Cascaded>();
  #styles = new Map<Element, SvgStyle>();
  #files = new Map<string, Drawing | Image | undefined>();
  #warned = new Set<string>();

  /** `opened` holds, by path, every drawing that the outermost one has led to. */
  constructor(
    readonly root: Element,
    readonly options: SvgOptions,
    readonly isInline: boolean,
    private readonly opened = new Map<string, Drawing>(),
  ) {}

  get name(): string {
    return this.options.name ?? "an inline SVG";
  }

  /** Each message is given once, at the first element that it holds for. */
  warn(element: Element, message: string): void {
    if (this.#warned.has(message) || this.#warned.size > MOST_WARNINGS) return;
    this.#warned.add(message);
    const place = this.isInline
      ? `${this.options.placeOf?.(element) ?? ""}in an <svg>, `
      : `${this.name}, line ${element.line}: `;
    this.options.warn(place + (this.#warned.size > MOST_WARNINGS ? "more parts are not drawn as written" : message));
  }

  /** Under `use`, the parent is not the element's own. */
  styleUnder(element: Element, parent: SvgStyle): SvgStyle {
    let known = this.#cascaded.get(element);
    if (!known || known.around !== parent.variables) {
      const { values, variables } = this.#sheetsFor(element)(element, parent.variables);
      const isOfThePage = (name: string): boolean =>
        element === this.root && this.options.style !== undefined &&
        (values.has(name) || values.has(name.split("-")[0])) && OF_THE_PAGE.test(name);
      const specified = specifiedValues(element, values).filter(([name]) => !isOfThePage(name));
      this.#cascaded.set(element, known = { around: parent.variables, specified, variables });
    }
    const { inherited, own } = computeStyle(known.specified, parent, (message) => this.warn(element, message));
    return { inherited, own, variables: known.variables };
  }

  /** Where it stands, as paint servers, clips, masks and markers are styled. */
  styleOf(element: Element): SvgStyle {
    if (!this.#styles.has(element)) {
      const parent = element === this.root ? undefined : parentOf(element);
      const { style } = this.options;
      const around = parent?.namespaceURI === SVG ? this.styleOf(parent) : style ? pageStyle(style) : INITIAL;
      this.#styles.set(element, this.styleUnder(element, around));
    }
    return this.#styles.get(element)!;
  }

  #sheetsFor(element: Element): Sheets {
    let top = this.root;
    for (let each: Element | undefined = element; this.isInline && each; each = parentOf(each)) {
      if (each.tagName === "svg") top = each;
    }
    if (!this.#sheets.has(top)) {
      this.#sheets.set(top, openSvgSheets(top, (message) => this.options.warn(`${this.name}: ${message}`)));
    }
    return this.#sheets.get(top)!;
  }

  /** Warns where there is none of these kinds, unless `from` is left out. */
  find(url: string, from: Element | undefined, ...kinds: string[]): Target | undefined {
    const hash = url.includes("#") ? url.indexOf("#") : url.length;
    const file = hash === 0 ? this : this.open(url.slice(0, hash), from ?? this.root);
    if (!file) return undefined;
    const element = file instanceof Drawing ? file.#byId(url.slice(hash + 1)) : undefined;
    if (element && (kinds.length === 0 || kinds.includes(element.tagName))) {
      return { element, drawing: file as Drawing };
    }
    if (from) {
      this.warn(
        from,
        `${quote(url)} names ${element ? `<${element.tagName}>, which is not supported there` : "nothing"}`,
      );
    }
  }

  #byId(id: string): Element | undefined {
    let top = this.root;
    while (parentOf(top)) top = parentOf(top)!;
    if (!idsByTop.has(top)) {
      const ids = new Map<string, Element>();
      forEachElement(top, (element) => {
        const own = attribute(element, "id");
        if (own && !ids.has(own)) ids.set(own, element);
      });
      idsByTop.set(top, ids);
    }
    return id ? idsByTop.get(top)!.get(id) : this.root;
  }

  /** Undefined, after a warning, where it cannot be read. */
  open(url: string, from: Element): Drawing | Image | undefined {
    if (!this.#files.has(url)) {
      try {
        this.#files.set(url, this.#load(url));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        this.warn(from, `<${from.tagName}> is not drawn: ${error.message}`);
        this.#files.set(url, undefined);
      }
    }
    return this.#files.get(url);
  }

  read(url: string): { path: string; bytes: Uint8Array } {
    if (/^data:/i.test(url)) return { path: `${this.name} (data: URL)`, bytes: fromDataUri(url) };
    if (!this.options.read) throw new Failure(`${quote(url)} cannot be read from here`);
    return this.options.read(url, this.isInline ? undefined : this.options.name);
  }

  #load(url: string): Drawing | Image {
    const { path, bytes } = this.read(url);
    if (isBitmap(bytes)) return readImage(bytes, path);
    const key = /^data:/i.test(url) ? url : path;
    if (!this.opened.has(key)) {
      const options = { ...this.options, name: path, style: undefined };
      this.opened.set(key, new Drawing(parseSvg(bytes, path), options, false, this.opened));
    }
    return this.opened.get(key)!;
  }
}

/** The plain attribute comes before XLink's. */
export function hrefOf({ attrs }: Element): string | undefined {
  const all = attrs.filter(({ name }) => name === "href");
  return (all.find(({ prefix }) => !prefix) ?? all[0])?.value.trim();
}
