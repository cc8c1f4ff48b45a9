// The interactive form (ISO 32000-2, 12.7). Every widget brings its appearance, as PDF/A demands.
import { latin1Bytes } from "../base/bytes.ts";
import type { Box, Matrix } from "../model/box.ts";
import { FIELD_BITS, FieldNames, OFF, type Widget } from "../model/form_field.ts";
import type { FieldItem, Item } from "../model/frame.ts";
import { type FileWriter, flateStream } from "../pdf/file_writer.ts";
import { dictionary, entries, nameLiteral, real, reals, ref, stringLiteral } from "../pdf/syntax.ts";
import { ContentWriter } from "./content.ts";
import { matrixSyntax, rgb } from "./operators.ts";
import type { Resources } from "./resources.ts";
import type { Structure } from "./structure.ts";

type Entries = Parameters<typeof entries>[0];

const PRINTABLE = 4;
const TYPES = { text: "/Tx", checkbox: "/Btn", radio: "/Btn", choice: "/Ch", signature: "/Sig" };
const ALIGNS = ["left", "center", "right"];
/** A viewer sets what is typed in these, by the names that all viewers know. The file itself shows nothing in them. */
const FONTS = {
  helvetica: ["Helv", "Helvetica"],
  times: ["TiRo", "Times-Roman"],
  courier: ["Cour", "Courier"],
  marks: ["ZaDb", "ZapfDingbats"],
} as const;
/** A tick and a dot in ZapfDingbats. */
const MARKS: Partial<Record<Widget["type"], string>> = { checkbox: "(4)", radio: "(l)" };

interface Placed {
  number: number;
  page: number;
  key: number;
  item: FieldItem;
  box: Box;
  matrix: Matrix;
}

/** A field, or a group of them. */
interface Node {
  groups: Map<string, Node>;
  widgets: Placed[];
}

export class Form {
  #root: Node = { groups: new Map(), widgets: [] };
  #names = new FieldNames();
  #fonts = new Set<keyof typeof FONTS>();

  constructor(
    private readonly file: FileWriter,
    private readonly structure: Structure,
    private readonly resources: Resources,
  ) {}

  /** `box` is its place in PDF space, to which `matrix` leads from the item's. Returns the annotation's number. */
  add(item: FieldItem, box: Box, matrix: Matrix, page: number): number {
    this.#names.add(item.widget);
    const number = this.file.reserve();
    const node = item.widget.name.split(".").reduce(({ groups }, step) => {
      if (!groups.has(step)) groups.set(step, { groups: new Map(), widgets: [] });
      return groups.get(step)!;
    }, this.#root);
    node.widgets.push({ number, page, key: this.structure.addAnnotation(item.tag, number, page), item, box, matrix });
    return number;
  }

  /** Returns the form's object number, where there are fields. It must come before the fonts are written. */
  finish(): number | undefined {
    if (this.#root.groups.size === 0) return undefined;
    const Fields = this.#writeGroups(this.#root, undefined);
    const fonts = [...this.#fonts].map((font) => {
      const Encoding = font !== "marks" && "/WinAnsiEncoding";
      const [name, base] = FONTS[font];
      const body = dictionary({ Type: "/Font", Subtype: "/Type1", BaseFont: `/${base}`, Encoding });
      return `/${name} ${ref(this.resources.shared(body))}`;
    });
    const number = this.file.reserve();
    this.file.object(number, dictionary({ Fields, DR: `<</Font<<${fonts.join("")}>>>>` }));
    return number;
  }

  #writeGroups({ groups }: Node, parent: number | undefined): string {
    const kids = [...groups].map(([name, node]) => {
      const own = { T: stringLiteral(name), Parent: parent && ref(parent) };
      if (node.widgets.length) return this.#writeField(node.widgets, own);
      const number = this.file.reserve();
      this.file.packed(number, dictionary({ ...own, Kids: this.#writeGroups(node, number) }));
      return number;
    });
    return `[${kids.map(ref).join(" ")}]`;
  }

  #writeField(widgets: Placed[], own: Entries): number {
    const all = widgets.map(({ item }) => item.widget);
    const [{ type, label, groupLabel, options, maxLength, state, look }] = all;
    // As in a browser, the last radio button that is checked wins.
    const values = all.findLast((widget) => widget.values.length)?.values ?? [];
    const value = state === undefined ? textValue(values) : nameLiteral(values[0] ?? OFF);
    const flags = new Set(all.flatMap((widget) => widget.flags));
    const chosen = options?.flatMap((option, at) => values.includes(option.value) ? at : []);
    const field = {
      ...own,
      FT: TYPES[type],
      TU: stringLiteral(groupLabel ?? label),
      Ff: [...flags].reduce((bits, flag) => bits | 1 << FIELD_BITS[flag] - 1, 0) || undefined,
      V: value,
      DV: value,
      MaxLen: maxLength,
      Opt: options && `[${options.map(optionSyntax).join("")}]`,
      I: flags.has("multiSelect") && `[${chosen!.join(" ")}]`,
      DA: type !== "signature" && this.#defaultAppearance(all[0]),
      Q: state === undefined && ALIGNS.indexOf(look.align) || undefined,
    };
    const isOne = widgets.length === 1 && type !== "radio";
    const number = isOne ? widgets[0].number : this.file.reserve();
    for (const placed of widgets) {
      const rest = isOne ? field : { Parent: ref(number) };
      this.file.packed(placed.number, dictionary({ ...this.#annotation(placed, values), ...rest }));
    }
    const Kids = `[${widgets.map(({ number }) => ref(number)).join(" ")}]`;
    if (!isOne) this.file.packed(number, dictionary({ ...field, Kids }));
    return number;
  }

  #defaultAppearance({ state, look: { family, size, color } }: Widget): string {
    const font = state === undefined ? family : "marks";
    this.#fonts.add(font);
    return `(/${FONTS[font][0]} ${font === "marks" ? 0 : real(size)} Tf ${rgb(color)} rg)`;
  }

  #annotation(placed: Placed, values: string[]): Entries {
    const { page, key, box, matrix, item: { widget: { type, label, state }, items } } = placed;
    const degrees = (Math.round(Math.atan2(matrix[1], matrix[0]) / Math.PI * 2) + 4) % 4 * 90;
    const shown = this.#appearance(placed, items);
    return {
      Type: "/Annot",
      Subtype: "/Widget",
      P: ref(page),
      Rect: `[${reals([box.left, box.top, box.right, box.bottom])}]`,
      F: PRINTABLE,
      StructParent: key,
      Contents: stringLiteral(label),
      // The page draws the frame, so that it stays whatever a viewer makes of the value.
      Border: "[0 0 0]",
      MK: dictionary({ CA: MARKS[type], R: degrees || undefined }),
      AP: dictionary({
        N: state === undefined ? shown : `<<${nameLiteral(state)} ${shown}/${OFF} ${this.#appearance(placed, [])}>>`,
      }),
      AS: state !== undefined && nameLiteral(values[0] === state ? state : OFF),
    };
  }

  #appearance({ item: { widget, width, height }, matrix: [a, b, c, d] }: Placed, items: Item[]): string {
    const writer = new ContentWriter(this.resources);
    const { content, Resources } = this.resources.apart(() => {
      writer.draw(items, height);
      return writer.finish();
    });
    const head = entries({
      Type: "/XObject",
      Subtype: "/Form",
      BBox: `[${reals([0, 0, width, height])}]`,
      // An item's y counts down, and the appearance's up.
      Matrix: (b !== 0 || c !== 0 || a < 0 || d > 0) && `[${matrixSyntax([a, b, -c, -d, 0, 0])}]`,
      Resources,
    });
    const isText = widget.type === "text" || widget.type === "choice";
    const number = this.file.reserve();
    flateStream(this.file, number, head, latin1Bytes(isText ? `/Tx BMC\nq\n${content}Q\nEMC` : content));
    return ref(number);
  }
}

function textValue(values: string[]): string | undefined {
  const texts = values.map(stringLiteral);
  return texts.length > 1 ? `[${texts.join("")}]` : texts[0];
}

function optionSyntax({ value, label }: { value: string; label: string }): string {
  return value === label ? stringLiteral(value) : `[${stringLiteral(value)}${stringLiteral(label)}]`;
}
