// The structure tree, and the content that it must cover.
import { quote } from "../../base/failure.ts";
import { get, getDict, getList, getName, getText, PDFBool, textOf } from "../../pdf/mod.ts";
import { onPage, pagesIn, type Rule, type Subject } from "../rule.ts";
import { attributeOf, type Element, isRegular } from "../structure.ts";

const RETAG = "correct the tags, or export it again with a program that tags";
const PDF_2_TAGS = "http://iso.org/pdf2/ssn";
const ROLES_1 =
  `Document Part Art Sect Div BlockQuote Caption TOC TOCI Index NonStruct Private P H H1 H2 H3 H4 H5 H6 L LI Lbl LBody Table
  TR TH TD THead TBody TFoot Span Quote Note Reference BibEntry Code Link Annot Ruby RB RT RP Warichu WT WP Figure Formula Form`
    .split(/\s+/);
const ROLES_2 = /^(DocumentFragment|Aside|Title|FENote|Sub|Em|Strong|Artifact|H\d+)$/;
const SECTIONS = ["THead", "TBody", "TFoot"];
const PARENTS: Record<string, string[]> = {
  ...Object.fromEntries(SECTIONS.map((role) => [role, ["Table"]])),
  TR: ["Table", ...SECTIONS],
  TH: ["TR"],
  TD: ["TR"],
  LI: ["L"],
  LBody: ["LI"],
  TOCI: ["TOC"],
};
const CHILDREN: Record<string, string[]> = {
  ...Object.fromEntries(SECTIONS.map((role) => [role, ["TR"]])),
  Table: ["TR", "Caption", ...SECTIONS],
  TR: ["TH", "TD"],
  L: ["L", "LI", "Caption"],
  LI: ["Lbl", "LBody"],
  TOC: ["TOC", "TOCI", "Caption"],
};
/** These only group, and count as if their children stood in their place. */
const GROUPING = ["NonStruct", "Div", "Part"];

function tagged({ structure }: Subject, fails: (element: Element) => unknown): string[] {
  return structure().elements.filter(fails).map(({ page, dict }) =>
    onPage(page, `a ${quote(getName(dict, "S"))} element`)
  );
}

function isMisplaced({ role, parent }: Element): boolean {
  let above = parent;
  while (above && GROUPING.includes(above.role)) above = above.parent;
  const [parents, siblings] = [
    Object.hasOwn(PARENTS, role) && PARENTS[role],
    above && Object.hasOwn(CHILDREN, above.role) && CHILDREN[above.role],
  ];
  return !GROUPING.includes(role) &&
    !!((parents && !parents.includes(above?.role ?? "")) || (siblings && !siblings.includes(role)));
}

function isDescribed({ dict }: Element): boolean {
  return !!(get(dict, "Alt") || get(dict, "ActualText"));
}

export const TAG_RULES: Rule[] = [{
  id: "tagged",
  clauses: { ua1: "7.1", ua2: "8.2.1" },
  requires: "The document has a structure tree, and is marked as tagged",
  fix: "export it again with tags",
  faults: ({ file: { catalog } }) =>
    !getDict(catalog, "StructTreeRoot") || get(getDict(catalog, "MarkInfo"), "Marked") !== PDFBool.True,
}, {
  id: "no_suspects",
  clauses: { ua1: "7.1" },
  requires: "The tags are not marked as suspect",
  fix: RETAG,
  faults: ({ file }) => get(getDict(file.catalog, "MarkInfo"), "Suspects") === PDFBool.True,
}, {
  id: "content_tagged",
  clauses: { ua1: "7.1", ua2: "8.2.2" },
  requires: "All content is tagged, or marked as an artifact",
  fix: "tag it, or mark decoration as an artifact",
  faults: ({ drawn }) => pagesIn(drawn().untagged),
}, {
  id: "artifacts_apart",
  clauses: { ua1: "7.1" },
  requires: "Artifacts and tagged content do not lie within each other",
  fix: RETAG,
  faults: ({ drawn }) => pagesIn(drawn().artifactsInTags.union(drawn().tagsInArtifacts)),
}, {
  id: "parents",
  clauses: { ua1: "7.1", ua2: "8.2.1" },
  requires: "Each element names its parent",
  fix: RETAG,
  faults: (subject) => tagged(subject, ({ dict }) => !get(dict, "P")),
}, {
  id: "roles",
  clauses: { ua1: "7.1", ua2: "8.2.4" },
  requires: "Each element is of a standard type, or is mapped to one",
  fix: "add it to the role map",
  faults: (subject) =>
    tagged(
      subject,
      ({ role, dict }) =>
        !ROLES_1.includes(role) &&
        (subject.standard.part === 1 || !(ROLES_2.test(role) || /MathML/.test(getText(get(dict, "NS"), "NS") ?? ""))),
    ),
}, {
  id: "one_document",
  clauses: { ua2: "8.2.5.2" },
  requires: "The tree's one child is a Document element of PDF 2.0",
  fix: RETAG,
  faults({ structure }): boolean {
    const [first, ...more] = structure().elements.filter(({ parent }) => !parent);
    return !!first &&
      (more.length > 0 || first.role !== "Document" ||
        (getName(first.dict, "S") === "Document" && getText(get(first.dict, "NS"), "NS") !== PDF_2_TAGS));
  },
}, {
  id: "language",
  clauses: { ua1: "7.2", ua2: "8.4.4" },
  requires: "The document's language is given, as a language tag",
  fix: "set the language, such as en or de-CH",
  faults({ file, standard, structure }): boolean {
    const language = getText(file.catalog, "Lang");
    if (language !== undefined) return !/^[a-z]{1,8}(-[a-z\d]{1,8})*$/i.test(language);
    // PDF/UA-1 lets each passage state its own.
    return standard.part > 1 || getList(getDict(file.catalog, "Outlines"), "First").length > 0 ||
      !structure().elements.some(({ dict }) => get(dict, "Lang"));
  },
}, {
  id: "nesting_of_tags",
  clauses: { ua1: "7.2" },
  requires: "The parts of tables, lists and contents lie in their proper parents",
  fix: RETAG,
  faults: (subject) => tagged(subject, isMisplaced),
}, {
  id: "regular_tables",
  clauses: { ua1: "7.2", ua2: "8.2.5.26" },
  requires: "All rows of a table cover the same columns",
  fix: "add the missing cells, or state the spans",
  faults: (subject) => tagged(subject, (element) => element.role === "Table" && !isRegular(subject.file, element)),
}, {
  id: "figures",
  clauses: { ua1: "7.3", ua2: "8.2.5.28.2" },
  requires: "A figure has alternative text",
  fix: "describe it, or mark it as an artifact",
  faults: (subject) => tagged(subject, (element) => element.role === "Figure" && !isDescribed(element)),
}, {
  id: "formulas",
  clauses: { ua1: "7.7" },
  requires: "A formula has alternative text",
  fix: "describe it",
  faults: (subject) => tagged(subject, (element) => element.role === "Formula" && !isDescribed(element)),
}, {
  id: "heading_levels",
  clauses: { ua1: "7.4.2" },
  requires: "Headings start at level 1, and skip no level on the way down",
  fix: "change the heading's level",
  faults(subject): string[] {
    let before = 0;
    return tagged(subject, ({ role }) => /^H\d$/.test(role) && -before + (before = Number(role[1])) > 1);
  },
}, {
  id: "retired_types",
  clauses: { ua2: "8.2.5" },
  requires: "Neither H nor Note is used",
  fix: "use numbered headings, and FENote",
  faults: (subject) => tagged(subject, ({ role }) => role === "H" || role === "Note"),
}, {
  id: "note_identifiers",
  clauses: { ua1: "7.9" },
  requires: "A note has an ID",
  fix: RETAG,
  faults: (subject) => tagged(subject, ({ role, dict }) => role === "Note" && !getText(dict, "ID")),
}, {
  id: "lists",
  clauses: { ua2: "8.2.5.25" },
  requires: "A list with labels states its numbering, and an item's content lies in its label or its body",
  fix: RETAG,
  faults: (subject) =>
    tagged(subject, (element) => {
      const hasLabels = (): boolean =>
        element.children.some(({ children }) => children.some(({ role }) => role === "Lbl"));
      if (element.role === "LI") return element.hasContent;
      return element.role === "L" && hasLabels() &&
        textOf(attributeOf(subject.file, element, "ListNumbering")) === "None";
    }),
}];
