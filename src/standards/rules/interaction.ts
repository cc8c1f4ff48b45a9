// Annotations, forms and actions.
import {
  get,
  getDict,
  getList,
  getName,
  getNumber,
  getRectangle,
  getText,
  listFields,
  ownerOf,
  PDFBool,
  PDFDict,
  type PDFObject,
  PDFRawStream,
} from "../../pdf/mod.ts";
import { onPage, type Rule, type Subject } from "../rule.ts";

const [INVISIBLE, HIDDEN, PRINT, NO_VIEW, TOGGLE_NO_VIEW] = [1, 2, 4, 32, 256];
const FORBIDDEN_ACTIONS = [
  "Launch",
  "Sound",
  "Movie",
  "ResetForm",
  "ImportData",
  "Hide",
  "Rendition",
  "Trans",
  "SetOCGState",
  "GoTo3DView",
];
const FLATTEN = "remove it, or flatten it into the page";

function annotated(
  { annotations }: Subject,
  fails: (annotation: PDFObject, type: string, page: number) => unknown,
): string[] {
  return annotations().flatMap(({ annotation, page }) => {
    const type = getName(annotation, "Subtype") ?? "";
    return fails(annotation, type, page) ? onPage(page, `a ${type} annotation`) : [];
  });
}

/** PDF/UA-1 asks nothing of an annotation that no one is shown. */
function shown(subject: Subject, fails: (annotation: PDFObject, type: string) => unknown): string[] {
  return annotated(subject, (annotation, type, page) => {
    const [box, crop] = [getRectangle(annotation, "Rect"), subject.pages[page - 1].cropBox];
    const isOutside = box && (box[0] >= crop[2] || box[2] <= crop[0] || box[1] >= crop[3] || box[3] <= crop[1]);
    return !isOutside && !((getNumber(annotation, "F") ?? 0) & HIDDEN) && type !== "Popup" && fails(annotation, type);
  });
}

function inherited(widget: PDFObject, key: string): PDFObject | undefined {
  return get(widget, key) ?? get(get(widget, "Parent"), key) ?? get(get(get(widget, "Parent"), "Parent"), key);
}

function lacksAppearance(annotation: PDFObject, type: string): boolean {
  const appearances = getDict(annotation, "AP");
  if (!appearances) {
    const [left, bottom, right, top] = getRectangle(annotation, "Rect") ?? [0, 0, 0, 0];
    return (right > left || top > bottom) && !["Popup", "Link", "Projection"].includes(type);
  }
  const isButton = type === "Widget" && String(inherited(annotation, "FT")) === "/Btn";
  return appearances.keys().length !== 1 || !(get(appearances, "N") instanceof (isButton ? PDFDict : PDFRawStream));
}

export const INTERACTION_RULES: Rule[] = [{
  id: "annotation_types",
  clauses: { a2: "6.3.1", a4: "6.3.1" },
  requires: "There are no annotations for sound, film, screens or 3D",
  fix: "remove them",
  faults: (subject) =>
    annotated(
      subject,
      (_, type) =>
        ["Sound", "Movie", "Screen", "3D", "RichMedia"].includes(type) ||
        (type === "FileAttachment" && subject.standard.part === 4 && !subject.standard.level),
    ),
}, {
  id: "annotation_flags",
  clauses: { a2: "6.3.2", a4: "6.3.2" },
  requires: "Annotations are printed, and none is hidden",
  fix: "set the Print flag, and clear those that hide it",
  faults: (subject) =>
    annotated(subject, (annotation, type) => {
      const flags = getNumber(annotation, "F");
      return flags === undefined
        ? type !== "Popup"
        : (flags & (INVISIBLE | HIDDEN | PRINT | NO_VIEW | TOGGLE_NO_VIEW)) !== PRINT;
    }),
}, {
  id: "annotation_appearances",
  clauses: { a2: "6.3.3", a4: "6.3.3" },
  requires: "An annotation has a normal appearance, and no other",
  fix: FLATTEN,
  faults: (subject) => annotated(subject, lacksAppearance),
}, {
  id: "field_actions",
  clauses: { a2: "6.4.1", a4: "6.4.1" },
  requires: "Fields run no actions",
  fix: "remove the actions",
  faults: (subject) =>
    annotated(
      subject,
      (annotation, type) =>
        type === "Widget" && (get(annotation, "A") || (subject.standard.part < 4 && get(annotation, "AA"))),
    ),
}, {
  id: "field_appearances",
  clauses: { a2: "6.4.1", a4: "6.4.1" },
  requires: "The form does not leave its appearances to the viewer",
  fix: "fill it with a program that draws the values",
  faults: ({ file }) => get(getDict(file.catalog, "AcroForm"), "NeedAppearances") === PDFBool.True,
}, {
  id: "no_xfa",
  clauses: { a2: "6.4.2", a4: "6.4.2", ua2: "8.10.1" },
  requires: "There is no XFA form",
  fix: "remove it, keeping the ordinary fields",
  faults: ({ file }) => !!get(getDict(file.catalog, "AcroForm"), "XFA"),
}, {
  id: "actions",
  clauses: { a2: "6.5.1", a4: "6.6.1" },
  requires: "No action launches, plays, hides or resets anything, nor, before PDF/A-4, runs a script",
  fix: "remove them; the operation sanitize does that for scripts and launch actions",
  faults: ({ objects, standard }) =>
    objects().map((each) => getName(each, "S") ?? "").filter((type) =>
      FORBIDDEN_ACTIONS.includes(type) || (type === "JavaScript" && standard.part < 4)
    ).map((type) => `a ${type} action`),
}, {
  id: "triggers",
  clauses: { a2: "6.5.2" },
  requires: "The document and its pages have no additional actions",
  fix: "remove them",
  faults: (
    { file, pages },
  ) => [
    ...get(file.catalog, "AA") ? ["the catalog"] : [],
    ...pages.flatMap(({ dict }, at) => get(dict, "AA") ? onPage(at + 1) : []),
  ],
}, {
  id: "annotations_tagged",
  clauses: { ua1: "7.18" },
  requires: "A link lies in a Link element, a field in a Form, and any other annotation in an Annot",
  fix: "tag it",
  faults: (subject) =>
    shown(
      subject,
      (annotation, type) =>
        type !== "PrinterMark" &&
        subject.structure().owners.get(annotation)?.role !==
          (type === "Widget" ? "Form" : type === "Link" ? type : "Annot"),
    ),
}, {
  id: "annotations_described",
  clauses: { ua1: "7.18" },
  requires: "Links, fields and other annotations are described in words",
  fix: "give a field a tooltip (TU), and any other annotation its Contents",
  faults(subject): string[] {
    const labelled = new Set<PDFObject>(
      listFields(subject.file).flatMap(({ lineage, widgets }) =>
        ownerOf(lineage, "TU") ? widgets.map(({ dict }) => dict) : []
      ),
    );
    return shown(
      subject,
      (annotation, type) =>
        !(type === "Widget" ? labelled.has(annotation) : getText(annotation, "Contents")) &&
        (type === "Link" || !getText(subject.structure().owners.get(annotation)?.dict, "Alt")),
    );
  },
}, {
  id: "links_enclosed",
  clauses: { ua2: "8.2.5.20" },
  requires: "A tagged link lies in a Link or a Reference element",
  fix: "tag it so",
  faults: (subject) =>
    annotated(
      subject,
      (annotation, type) =>
        type === "Link" &&
        !["Link", "Reference", "Artifact"].includes(subject.structure().owners.get(annotation)?.role ?? "Link"),
    ),
}, {
  id: "tab_order",
  clauses: { ua1: "7.18.3", ua2: "8.9.3.3" },
  requires: "A page with annotations states a tab order that follows its structure",
  fix: "set the page's Tabs to S",
  faults: ({ pages, standard }) =>
    pages.flatMap(({ dict }, at) =>
      getList(dict, "Annots").length && !(standard.part === 1 ? /^S$/ : /^[SAW]$/).test(getName(dict, "Tabs") ?? "")
        ? onPage(at + 1)
        : []
    ),
}, {
  id: "structure_destinations",
  clauses: { ua2: "8.8" },
  requires: "A jump within the document leads to an element of the structure tree",
  fix: "export it again as PDF 2.0, with structure destinations",
  faults: ({ objects }) =>
    objects().filter((each) =>
      getName(each, "S") === "GoTo" && !get(each, "SD") && getName(getList(each, "D")[0], "Type") === "Page"
    ).map(() => "a GoTo action"),
}];
