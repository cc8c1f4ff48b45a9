// Holds a PDF to the rules of PDF/A and PDF/UA that can be read from its objects and its content.
import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import type { Standard } from "../model/conformance.ts";
import { reachableObjects, readXmp, xmpValue } from "../pdf/facts/mod.ts";
import { getList, listPages, PDFDict, type PdfFile } from "../pdf/mod.ts";
import { surveyContent } from "./drawn.ts";
import type { Rule, Subject } from "./rule.ts";
import { FILE_RULES } from "./rules/file.ts";
import { GRAPHICS_RULES } from "./rules/graphics.ts";
import { INTERACTION_RULES } from "./rules/interaction.ts";
import { TAG_RULES } from "./rules/tags.ts";
import { readStructure } from "./structure.ts";

export interface Breach {
  rule: string;
  clause: string;
  requires: string;
  count: number;
  /** The first few. */
  places: string[];
  fix: string;
}

export interface Verdict {
  passed: boolean;
  failed_rules: Breach[];
  passed_rules: string[];
  not_checked: string[];
}

const PLACES_SHOWN = 10;
const FONT_PROGRAMS =
  "font programs: that they hold each glyph, with the stated width, and their cmaps, CMaps and CIDSets";
const NOT_CHECKED = {
  pdfa: [
    FONT_PROGRAMS,
    "the spelling of the file: spacing, stream lengths, and the limits on numbers, strings and names",
    "XMP properties against their schemas, and extension schemas",
    "ICC profiles beyond the output intent's kind, spot colours, halftones, overprinting, blending spaces and JPEG 2000",
    "the content of inline pictures, Type 3 glyphs and soft masks",
    "signatures, and whether an attachment meets the standard that it claims",
  ],
  pdfua: [
    FONT_PROGRAMS,
    "that every glyph of a simple font maps to Unicode, and private-use characters",
    "that each table cell has a header, and each piece of marked content an element",
    "the language of each passage; in PDF/UA-2, the nesting of ISO 32005, references, and most rules for annotations",
    "all that needs a person: reading order, whether tags and descriptions are apt, contrast",
  ],
};

export function checkStandard(file: PdfFile, standard: Standard): Verdict {
  const pages = listPages(file);
  const xmp = lazy(() => readXmp(file));
  const subject: Subject = {
    file,
    pages,
    standard,
    drawn: lazy(() => surveyContent(pages)),
    structure: lazy(() => readStructure(file, pages)),
    annotations: lazy(() =>
      pages.flatMap(({ dict }, at) =>
        getList(dict, "Annots").filter((each) => each instanceof PDFDict).map((annotation) => ({
          annotation,
          page: at + 1,
        }))
      )
    ),
    objects: lazy(() => [...reachableObjects(file).keys()]),
    property: (namespace, name) => xmpValue(xmp(), namespace, name),
  };
  const key = standard.family === "pdfa" ? standard.part === 4 ? "a4" : "a2" : standard.part === 1 ? "ua1" : "ua2";
  const verdict: Verdict = {
    passed: true,
    failed_rules: [],
    passed_rules: [],
    not_checked: [...NOT_CHECKED[standard.family]],
  };
  for (const rule of [...FILE_RULES, ...GRAPHICS_RULES, ...INTERACTION_RULES, ...TAG_RULES]) {
    const clause = rule.clauses[key];
    if (!clause || rule.applies?.(standard) === false) continue;
    const places = [...new Set(faultsOf(rule, subject))];
    const { id, requires, fix } = rule;
    if (places.length === 0) verdict.passed_rules.push(id);
    else {verdict.failed_rules.push({
        rule: id,
        clause,
        requires,
        count: places.length,
        places: places.slice(0, PLACES_SHOWN),
        fix,
      });}
  }
  return { ...verdict, passed: verdict.failed_rules.length === 0 };
}

/** A rule that cannot be tried has not been passed. */
function faultsOf(rule: Rule, subject: Subject): string[] {
  try {
    const faults = rule.faults(subject);
    return faults === true ? ["the document"] : faults || [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return [`what it concerns cannot be read: ${error.message}`];
  }
}
