import type { Context } from "../../executor/tool.ts";
import { type Box, enclose, invert, toBbox, transformBox } from "../../model/box.ts";
import type { PageContent } from "../../model/page_content.ts";
import type { Rectangle } from "../../pdf/mod.ts";
import type { FormField } from "../../pdf/facts/mod.ts";
import type { PdfReader } from "../../read/mod.ts";
import { objectsOf } from "./opening.ts";

interface PlacedWidget extends Box {
  field: FormField;
  toggle: boolean;
}

const LONGEST_TAG = 16;

function shown([left, top, right, bottom]: Rectangle, { toUserSpace }: PageContent): Box {
  return transformBox({ left, top, right, bottom }, invert(toUserSpace));
}

/** Every place at which a page shows one of the fields. */
function widgetsOn(page: PageContent, fields: readonly FormField[]): PlacedWidget[] {
  return fields.flatMap((field) =>
    (field.widgets ?? []).filter((widget) => widget.page === page.index + 1)
      .map(({ rectangle }) => ({
        ...shown(rectangle, page),
        field,
        toggle: field.type === "checkbox" || field.type === "radio",
      }))
  );
}

/** By name, each field's box on its page and the words that are printed beside it. */
export async function printedPlaces(
  reader: PdfReader,
  fields: FormField[],
  all: FormField[],
): Promise<Map<string, { bbox: ReturnType<typeof toBbox>; label?: string }>> {
  const { printedLabels } = await import("../../analyze/field_labels.ts");
  const places = new Map<string, { bbox: ReturnType<typeof toBbox>; label?: string }>(),
    pageOf = new Map(fields.map(({ name, page }) => [name, page]));
  for await (const page of reader.pages([...new Set(fields.flatMap(({ page }) => page ? page - 1 : []))])) {
    const widgets = widgetsOn(page, all), own = Map.groupBy(widgets, ({ field }) => field);
    // Beside each button of a group stands its option, and before them all the question.
    const groups = [...own.values()].flatMap(([first, second]) =>
      second && first.toggle ? { ...first, toggle: false } : []
    );
    const labelled = [...groups, ...widgets], labels = printedLabels(page, labelled);
    labelled.forEach(({ field }, i) => {
      if (places.has(field.name) || pageOf.get(field.name) !== page.index + 1) return;
      const boxes = own.get(field)!;
      places.set(field.name, { bbox: toBbox(boxes[0].toggle ? enclose(boxes) : boxes[0]), label: labels[i] });
    });
  }
  return places;
}

/** A PDF to draw over a page, with its fields' names. Of a long name in parts, the last is enough if no other ends so. */
export async function fieldNamesOverlay(
  reader: PdfReader,
  index: number,
  context: Context,
): Promise<Uint8Array | undefined> {
  const [{ file, pages }, page, { readFormFields }] = await Promise.all([
    objectsOf(reader),
    reader.page(index),
    import("../../pdf/facts/mod.ts"),
  ]);
  const widgets = widgetsOn(page, readFormFields(file, pages));
  if (widgets.length === 0) return void context.warn(`page ${index + 1} has no form fields`);
  const ending = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
  const alike = Map.groupBy(new Set(widgets.map(({ field }) => field.name)), ending);
  const tags = widgets.map((box) => {
    const { name } = box.field;
    return { box, name: name.length > LONGEST_TAG && alike.get(ending(name))!.length === 1 ? ending(name) : name };
  });
  return (await import("../../edit/forms/name_tags.ts")).nameTags(page, tags, context.config.font_dirs);
}
