// What the pages really draw with. The standards bind only that, not whatever else their resources list.
import { latin1Text } from "../base/bytes.ts";
import { LIMITS } from "../base/limits.ts";
import { bytesOf, nameOf, type Operand, type Operation } from "../edit/content/operation.ts";
import { parseContent } from "../edit/content/parse_content.ts";
import {
  decodeStream,
  get,
  getDict,
  getList,
  getName,
  getNumber,
  type Page,
  PDFArray,
  PDFDict,
  type PDFObject,
  PDFRawStream,
  textOf,
} from "../pdf/mod.ts";

/** Each thing, with the first page on which it is met. */
type Met<Thing> = Map<Thing, number>;

export interface Drawn {
  fonts: Met<PDFObject>;
  /** Those whose glyphs are painted. */
  paintedFonts: Met<PDFObject>;
  /** Those in which glyph 0 is shown. */
  missingGlyphs: Met<PDFObject>;
  images: Met<PDFObject>;
  forms: Met<PDFObject>;
  states: Met<PDFObject>;
  /** Device colour spaces for which no default stands in, by page. */
  deviceColors: Map<number, Set<string>>;
  unknownOperators: Met<string>;
  missingResources: Met<string>;
  /** Pages. */
  untagged: Set<number>;
  artifactsInTags: Set<number>;
  tagsInArtifacts: Set<number>;
  deeplyNested: Set<number>;
}

interface State {
  font: PDFObject | undefined;
  isInvisible: boolean;
}

interface Scope {
  page: number;
  resources: PDFObject | undefined;
  /** The open marked content, outermost first; undefined where tags do not apply, as in an appearance or a pattern. */
  marks: ("tagged" | "artifact" | "other")[] | undefined;
  depth: number;
}

const OPERATORS = new Set(
  `b B b* B* BDC BI BMC BT BX c cm CS cs d d0 d1 Do DP EMC ET EX f F f* G g gs h i j J K k l m M MP n q Q re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W W* y ' "`
    .split(" "),
);
const PAINTS = new Set("b B b* B* f F f* s S sh BI".split(" "));
const SHOWS = new Set(["Tj", "TJ", "'", '"']);
const DEVICES: Record<string, string> = { g: "Gray", G: "Gray", rg: "RGB", RG: "RGB", k: "CMYK", K: "CMYK" };
const MOST_NESTED_STATES = 28;

export function surveyContent(pages: Page[]): Drawn {
  const drawn: Drawn = {
    ...{
      fonts: new Map(),
      paintedFonts: new Map(),
      missingGlyphs: new Map(),
      images: new Map(),
      forms: new Map(),
      states: new Map(),
    },
    ...{ deviceColors: new Map(), unknownOperators: new Map(), missingResources: new Map() },
    ...{ untagged: new Set(), artifactsInTags: new Set(), tagsInArtifacts: new Set(), deeplyNested: new Set() },
  };
  /** A stream is read once for each kind of marking around it. */
  const visited = new Map<PDFObject, Set<string>>();
  const meet = <Thing>(met: Met<Thing>, thing: Thing, { page }: Scope): void =>
    void (met.has(thing) || met.set(thing, page));

  function useDevice(kind: string, { page, resources }: Scope): void {
    if (get(getDict(resources, "ColorSpace"), `Default${kind}`)) return;
    drawn.deviceColors.set(page, (drawn.deviceColors.get(page) ?? new Set<string>()).add(kind));
  }

  function useSpace(space: PDFObject | undefined, scope: Scope, depth = 0): void {
    const family = textOf(space instanceof PDFArray ? space.lookup(0) : space) ?? "";
    if (/^Device(Gray|RGB|CMYK)$/.test(family)) return useDevice(family.slice("Device".length), scope);
    const base = { Indexed: 1, Pattern: 1, Separation: 2, DeviceN: 2 }[family];
    if (base && space instanceof PDFArray && base < space.size() && depth < 4) {
      useSpace(space.lookup(base), scope, depth + 1);
    }
  }

  function paint({ marks, page }: Scope): void {
    if (marks?.every((mark) => mark === "other")) drawn.untagged.add(page);
  }

  function resource(kind: string, operand: Operand | undefined, scope: Scope): PDFObject | undefined {
    const name = nameOf(operand);
    const found = name === undefined ? undefined : get(getDict(scope.resources, kind), name);
    if (name !== undefined && !found) meet(drawn.missingResources, name, scope);
    return found;
  }

  function enter(stream: PDFObject | undefined, outer: Scope, state: State, marks: Scope["marks"]): void {
    if (!(stream instanceof PDFRawStream) || outer.depth > LIMITS.nesting) return;
    const [seen, kind] = [visited.get(stream) ?? new Set<string>(), String(marks && [...new Set(marks)])];
    if (seen.has(kind)) return;
    visited.set(stream, seen.add(kind));
    run([stream], {
      page: outer.page,
      resources: getDict(stream, "Resources") ?? outer.resources,
      marks: marks?.slice(),
      depth: outer.depth + 1,
    }, state);
  }

  function show({ operands }: Operation, { font, isInvisible }: State, scope: Scope): void {
    const texts = operands.flat().flatMap((each) => bytesOf(each) || []);
    if (!font || texts.length === 0) return;
    paint(scope);
    meet(drawn.fonts, font, scope);
    if (!isInvisible) meet(drawn.paintedFonts, font, scope);
    const [glyphs] = getList(font, "DescendantFonts");
    const isDirect = /^Identity-[HV]$/.test(getName(font, "Encoding") ?? "") &&
      !(get(glyphs, "CIDToGIDMap") instanceof PDFRawStream);
    if (isDirect && texts.some((text) => /^(?:[^]{2})*?\0\0/.test(text))) meet(drawn.missingGlyphs, font, scope);
  }

  function draw(object: PDFObject | undefined, state: State, scope: Scope): void {
    if (!object) return;
    if (getName(object, "Subtype") !== "Image") {
      meet(drawn.forms, object, scope);
      return enter(object, scope, state, getNumber(object, "StructParent") === undefined ? scope.marks : undefined);
    }
    meet(drawn.images, object, scope);
    useSpace(get(object, "ColorSpace"), scope);
    if (getNumber(object, "StructParent") === undefined) paint(scope);
  }

  function mark({ operands: [tag, properties] }: Operation, scope: Scope): void {
    const { marks, page } = scope;
    const hasId = properties instanceof Map
      ? properties.has("MCID")
      : !!get(resource("Properties", properties, scope), "MCID");
    const kind = nameOf(tag) === "Artifact" ? "artifact" : hasId ? "tagged" : "other";
    if (kind === "artifact" && marks?.includes("tagged")) drawn.artifactsInTags.add(page);
    if (kind === "tagged" && marks?.includes("artifact")) drawn.tagsInArtifacts.add(page);
    marks?.push(kind);
  }

  function run(streams: PDFObject[], scope: Scope, initial: State): void {
    const own = streams.filter((each) => each instanceof PDFRawStream);
    const saved: State[] = [];
    let state = initial;
    for (const step of parseContent(own.map((each) => latin1Text(decodeStream(each))).join("\n")).operations) {
      const { operator, operands } = step;
      const [first] = operands;
      if (PAINTS.has(operator)) paint(scope);
      if (!OPERATORS.has(operator)) meet(drawn.unknownOperators, operator, scope);
      else if (SHOWS.has(operator)) show(step, state, scope);
      else if (Object.hasOwn(DEVICES, operator)) useDevice(DEVICES[operator], scope);
      else if (operator === "q" && saved.push(state) > MOST_NESTED_STATES) drawn.deeplyNested.add(scope.page);
      else if (operator === "Q") state = saved.pop() ?? state;
      else if (operator === "Tf") state = { ...state, font: resource("Font", first, scope) };
      else if (operator === "Tr") state = { ...state, isInvisible: first === 3 };
      else if (operator === "Do") draw(resource("XObject", first, scope), state, scope);
      else if (operator === "sh") useSpace(get(resource("Shading", first, scope), "ColorSpace"), scope);
      else if (operator === "BMC" || operator === "BDC") mark(step, scope);
      else if (operator === "EMC") scope.marks?.pop();
      else if (operator === "gs") {
        const parameters = resource("ExtGState", first, scope);
        if (parameters) meet(drawn.states, parameters, scope);
      } else if (operator === "cs" || operator === "CS") {
        const device = /^Device(Gray|RGB|CMYK)$/.exec(nameOf(first) ?? "")?.[1];
        if (device) useDevice(device, scope);
        else if (nameOf(first) !== "Pattern") useSpace(resource("ColorSpace", first, scope), scope);
      } else if (operator === "scn" || operator === "SCN") {
        const pattern = resource("Pattern", operands.at(-1), scope);
        useSpace(get(get(pattern, "Shading"), "ColorSpace"), scope);
        enter(pattern, scope, state, undefined);
      }
    }
  }

  for (const [index, { dict, resources }] of pages.entries()) {
    const [scope, state] = [{ page: index + 1, resources, marks: [], depth: 0 }, {
      font: undefined,
      isInvisible: false,
    }];
    run(getList(dict, "Contents"), scope, state);
    for (const annotation of getList(dict, "Annots")) {
      const normal = get(getDict(annotation, "AP"), "N");
      const looks = normal instanceof PDFDict ? normal.keys().map((key) => normal.lookup(key)) : [normal];
      for (const look of looks) enter(look, scope, state, undefined);
    }
  }
  return drawn;
}
