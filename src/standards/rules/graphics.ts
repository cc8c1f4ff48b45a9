// Colour, pictures and fonts.
import { latin1Text } from "../../base/bytes.ts";
import { quote } from "../../base/failure.ts";
import {
  canDecode,
  decodeStream,
  get,
  getDict,
  getList,
  getName,
  getNumber,
  getStream,
  getText,
  PDFBool,
  type PDFObject,
  textOf,
} from "../../pdf/mod.ts";
import { among, onPage, pagesIn, type Rule, type Subject } from "../rule.ts";

const EXPORT = "export it again from its source";
const BLEND_MODES =
  "Normal Compatible Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion Hue Saturation Color Luminosity"
    .split(" ");

/** The header of the ICC profile of a catalog's or a page's output intent. */
function profileOf(owner: PDFObject): string | undefined {
  const intent = getList(owner, "OutputIntents").find((each) => getName(each, "S") === "GTS_PDFA1");
  const profile = getStream(intent, "DestOutputProfile");
  return profile && canDecode(profile) ? latin1Text(decodeStream(profile).subarray(0, 128)) : undefined;
}

function colorFaults({ file, pages, standard, drawn }: Subject): string[] {
  const whole = profileOf(file.catalog);
  const hasGroups = [...drawn().forms.keys()].some((form) => get(getDict(form, "Group"), "CS"));
  return [...drawn().deviceColors].flatMap(([page, kinds]) => {
    const { dict } = pages[page - 1];
    const space = (standard.part === 4 && profileOf(dict) || whole)?.slice(16, 20).trim();
    // In PDF/A-4 the colour space of a transparency group may stand in, and which group holds what is not followed here.
    const mayBlend = standard.part === 4 && (hasGroups || get(getDict(dict, "Group"), "CS"));
    return [...kinds].filter((kind) => kind === "Gray" ? !space : kind !== space && !mayBlend).map((kind) =>
      onPage(page, `Device${kind}`)
    );
  });
}

function glyphsOf(font: PDFObject): PDFObject {
  return getList(font, "DescendantFonts")[0] ?? font;
}

function isEmbedded(font: PDFObject): boolean {
  return ["FontFile", "FontFile2", "FontFile3"].some((key) =>
    getStream(getDict(glyphsOf(font), "FontDescriptor"), key)
  );
}

function fontName(font: PDFObject): string {
  return `the font ${quote(getName(font, "BaseFont") ?? "")}`;
}

export const GRAPHICS_RULES: Rule[] = [{
  id: "operators",
  clauses: { a2: "6.2.2", a4: "6.2.2" },
  requires: "Content uses only the operators of PDF",
  fix: EXPORT,
  faults: ({ drawn }) => among(drawn().unknownOperators, () => true, quote),
}, {
  id: "resources",
  clauses: { a4: "6.2.2" },
  requires: "What content names is among its resources",
  fix: EXPORT,
  faults: ({ drawn }) => among(drawn().missingResources, () => true, quote),
}, {
  id: "nesting",
  clauses: { a2: "6.1.13" },
  requires: "Graphics states are saved at most 28 deep",
  fix: "simplify the drawing",
  faults: ({ drawn }) => pagesIn(drawn().deeplyNested),
}, {
  id: "output_profile",
  clauses: { a2: "6.2.3", a4: "6.2.3" },
  requires: "The output intent's profile is that of a printer or a monitor, in grey, RGB or CMYK",
  fix: "use a standard profile, such as sRGB",
  faults: ({ file }) => !/^(?:[^]{12}(prtr|mntr)(GRAY|RGB |CMYK)|$)/.test(profileOf(file.catalog) ?? ""),
}, {
  id: "device_colors",
  clauses: { a2: "6.2.4.3", a4: "6.2.4.3" },
  requires: "Device colours are used only under an output intent of their kind",
  fix: "add an output intent, or convert the colours to its space",
  faults: colorFaults,
}, {
  id: "graphics_states",
  clauses: { a2: "6.2.5", a4: "6.2.5" },
  requires: "Graphics states have no transfer functions",
  fix: EXPORT,
  faults: ({ drawn }) =>
    among(drawn().states, (state) => get(state, "TR") || (get(state, "TR2") && getName(state, "TR2") !== "Default")),
}, {
  id: "blend_modes",
  clauses: { a2: "6.2.10", a4: "6.2.9" },
  requires: "Only the blend modes of PDF are used",
  fix: EXPORT,
  faults: ({ drawn }) =>
    among(
      drawn().states,
      (state) => getList(state, "BM").some((mode) => !BLEND_MODES.includes(textOf(mode) ?? "Normal")),
    ),
}, {
  id: "images",
  clauses: { a2: "6.2.8", a4: "6.2.7.1" },
  requires: "Pictures ask for no interpolation, and have no alternates or OPI",
  fix: "remove those entries",
  faults: ({ drawn }) =>
    among(
      drawn().images,
      (image) => get(image, "Interpolate") === PDFBool.True || get(image, "Alternates") || get(image, "OPI"),
    ),
}, {
  id: "forms",
  clauses: { a2: "6.2.9", a4: "6.2.8", ua1: "7.20" },
  requires: "No content is taken from another file",
  fix: "embed it",
  faults: ({ drawn }) => among(drawn().forms, (form) => get(form, "Ref")),
}, {
  id: "fonts_embedded",
  clauses: { a2: "6.2.11.4.1", a4: "6.2.10.4.1", ua1: "7.21.4.1", ua2: "8.4.5.5.1" },
  requires: "The fonts of all painted text are embedded",
  fix: "export it again with all fonts embedded",
  faults: ({ drawn }) =>
    among(drawn().paintedFonts, (font) => getName(font, "Subtype") !== "Type3" && !isEmbedded(font), fontName),
}, {
  id: "font_widths",
  clauses: { a2: "6.2.11.2", a4: "6.2.10.2" },
  requires: "A simple font lists one width for each of its codes",
  fix: EXPORT,
  faults: ({ drawn }) =>
    among(
      drawn().fonts,
      (font) =>
        get(font, "Widths") &&
        getList(font, "Widths").length !==
          (getNumber(font, "LastChar") ?? NaN) - (getNumber(font, "FirstChar") ?? NaN) + 1,
      fontName,
    ),
}, {
  id: "glyph_maps",
  clauses: { a2: "6.2.11.3.2", a4: "6.2.10.3.2", ua1: "7.21.3.2", ua2: "8.4.5.3.2" },
  requires: "An embedded TrueType CID font has a CIDToGIDMap",
  fix: EXPORT,
  faults: ({ drawn }) =>
    among(
      drawn().fonts,
      (font) =>
        getName(glyphsOf(font), "Subtype") === "CIDFontType2" && isEmbedded(font) &&
        !get(glyphsOf(font), "CIDToGIDMap"),
      fontName,
    ),
}, {
  id: "truetype_encodings",
  clauses: { a2: "6.2.11.6", a4: "6.2.10.6", ua1: "7.21.6", ua2: "8.4.5.7" },
  requires: "A symbolic TrueType font has no encoding, and any other is based on WinAnsi or MacRoman",
  fix: EXPORT,
  faults: ({ drawn }) =>
    among(drawn().fonts, (font) => {
      const flags = getNumber(getDict(font, "FontDescriptor"), "Flags");
      if (getName(font, "Subtype") !== "TrueType" || flags === undefined) return false;
      const base = getName(font, "Encoding") ?? getName(get(font, "Encoding"), "BaseEncoding");
      return flags & 4 ? base : !/^(WinAnsi|MacRoman)Encoding$/.test(base ?? "");
    }, fontName),
}, {
  id: "no_missing_glyphs",
  clauses: { a2: "6.2.11.8", a4: "6.2.10.9", ua1: "7.21.8", ua2: "8.4.5.9" },
  requires: "No text shows the .notdef glyph",
  fix: "use a font that has all the characters",
  faults: ({ drawn }) => among(drawn().missingGlyphs, () => true, fontName),
}, {
  id: "unicode",
  clauses: { ua1: "7.21.7", ua2: "8.4.5.8" },
  requires: "A font that numbers its own glyphs maps them to Unicode",
  fix: "export it again with ToUnicode maps, or recognise its text",
  faults: ({ drawn }) =>
    among(
      drawn().fonts,
      (font) => getText(getDict(glyphsOf(font), "CIDSystemInfo"), "Ordering") === "Identity" && !get(font, "ToUnicode"),
      fontName,
    ),
}];
