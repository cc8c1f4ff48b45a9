// Small PDFs written operator by operator, so that a test controls what is drawn where and in which order.
import { Buffer } from "node:buffer";

const [WIDTH, HEIGHT] = [600, 800];

function japaneseFont(cmap) {
  return `<</Type/Font/Subtype/Type0/BaseFont/HeiseiKakuGo-W5/Encoding/${cmap}/DescendantFonts[<</Type/Font
    /Subtype/CIDFontType0/BaseFont/HeiseiKakuGo-W5/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>
    /W[1 95 500]/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiKakuGo-W5/Flags 4/FontBBox[0 -120 1000 880]
    /ItalicAngle 0/Ascent 880/Descent -120/CapHeight 700/StemV 80>>>>]>>`;
}

function standardFont(name, encoding = "/WinAnsiEncoding") {
  return `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding ${encoding}>>`;
}

const HEBREW_NAMES = Array.from(
  { length: 27 },
  (_, i) => `/uni${(0x5d0 + i).toString(16).toUpperCase().padStart(4, "0")}`,
);

/** None is embedded. */
const FONTS = {
  plain: standardFont("Helvetica"),
  bold: standardFont("Helvetica-Bold"),
  serif: standardFont("Times-Roman"),
  mono: standardFont("Courier"),
  hebrew: standardFont("Arial", `<</BaseEncoding/WinAnsiEncoding/Differences[224 ${HEBREW_NAMES.join("")}]>>`),
  japanese: japaneseFont("UniJIS-UCS2-H"),
  vertical: japaneseFont("UniJIS-UCS2-V"),
};

export function utf16(text) {
  return `<FEFF${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
}

function encode(text, font) {
  if (font === "japanese" || font === "vertical") return utf16(text).replace("FEFF", "");
  const bytes = text.replace("•", "\x95").replace(
    /[א-ת]/g,
    (char) => String.fromCharCode(char.charCodeAt(0) - 0x5d0 + 224),
  );
  return `<${Buffer.from(bytes, "latin1").toString("hex")}>`;
}

/** Text with its baseline `y` points from the top; `angle` turns it anticlockwise. */
export function text(
  x,
  y,
  content,
  { size = 10, font = /[\u3000-\uffff]/.test(content) ? "japanese" : "plain", angle = 0 } = {},
) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => +ratio(angle * Math.PI / 180).toFixed(5));
  return `BT /${font} ${size} Tf ${cos} ${sin} ${-sin} ${cos} ${x} ${HEIGHT - y} Tm ${encode(content, font)} Tj ET\n`;
}

export function lines(x, y, contents, options = {}) {
  return contents.map((content, i) => text(x, y + i * 1.2 * (options.size ?? 10), content, options)).join("");
}

export function rule(x1, y1, x2, y2) {
  return `${x1} ${HEIGHT - y1} m ${x2} ${HEIGHT - y2} l S\n`;
}

export function grid(xs, ys) {
  return [...xs.map((x) => rule(x, ys[0], x, ys.at(-1))), ...ys.map((y) => rule(xs[0], y, xs.at(-1), y))].join("");
}

export function image(x, y, width, height, grey = "80") {
  return `q ${width} 0 0 ${height} ${x} ${HEIGHT - y - height} cm BI /W 1/H 1/BPC 8/CS/G/F/AHx ID ${grey}> EI Q\n`;
}

export function stream(content, entries = "") {
  return `<<${entries}/Length ${content.length}>>\nstream\n${content}\nendstream`;
}

/**
 * A page is its content, or `{content, entries}`. `objects` are named, and `@name` anywhere refers to one;
 * pages are `@page1` and so on, and the resources `@resources`.
 */
export function drawnPdf(pages, { catalog = "", trailer = "", objects = {} } = {}) {
  const all = {
    catalog: `<</Type/Catalog/Pages @pages ${catalog}>>`,
    pages: `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `@page${i + 1}`).join(" ")}]>>`,
    resources: `<</Font<<${Object.entries(FONTS).map(([name, font]) => `/${name} ${font}`).join("")}>>>>`,
    ...objects,
  };
  pages.forEach((page, i) => {
    all[`page${i + 1}`] = `<</Type/Page/Parent @pages/MediaBox[0 0 ${WIDTH} ${HEIGHT}]/Resources @resources
      /Contents @content${i + 1} ${page.entries ?? ""}>>`;
    all[`content${i + 1}`] = stream(page.content ?? page);
  });
  const numbers = new Map(Object.keys(all).map((name, i) => [name, i + 1]));
  const link = (syntax) =>
    syntax.replace(/@(\w+)/g, (whole, name) => numbers.has(name) ? `${numbers.get(name)} 0 R` : whole);
  let file = "%PDF-1.7\n", table = "0000000000 65535 f \n";
  for (const [name, body] of Object.entries(all)) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${numbers.get(name)} 0 obj\n${link(body)}\nendobj\n`;
  }
  const size = numbers.size + 1;
  file += `xref\n0 ${size}\n${table}trailer\n<</Size ${size}/Root 1 0 R ${
    link(trailer)
  }>>\nstartxref\n${file.length}\n%%EOF\n`;
  return new Uint8Array(Buffer.from(file, "latin1"));
}

/** A form with a field of every kind. */
export function drawnForm() {
  const widget = (y, entries) => `<</Type/Annot/Subtype/Widget/F 4/P @page1/Rect[150 ${y} 350 ${y + 16}]${entries}>>`;
  const states = (on) => `/AP<</N<</${on} @tick/Off @blank>>>>`;
  const fields = {
    name: widget(697, `/FT/Tx/T(name)/TU(Full name)/V${utf16("山田太郎")}`),
    zip: widget(667, "/FT/Tx/T(zip)/V(007)/MaxLen 5"),
    agree: widget(637, `/FT/Btn/T(agree)/V/Yes/AS/Yes${states("Yes")}`),
    news: widget(607, `/FT/Btn/T(news)/AS/Off${states("On")}`),
    size: "<</FT/Btn/Ff 49152/T(size)/V/Large/Kids[@small @large]>>",
    country: widget(517, "/FT/Ch/Ff 131072/T(country)/Opt[[(no)(Norway)][(jp)(Japan)]]/V(no)"),
    colours: widget(487, "/FT/Ch/Ff 2097152/T(colours)/Opt[(red)(green)(blue)]/V[(red)(blue)]"),
    send: widget(457, "/FT/Btn/Ff 65536/T(send)"),
    hidden: widget(427, "/F 2/FT/Tx/Ff 1/T(hidden)/V(out of sight)"),
    signature: widget(397, "/FT/Sig/T(signature)"),
  };
  const kids = {
    small: widget(577, `/Parent @size/AS/Off${states("Small")}`),
    large: widget(547, `/Parent @size/AS/Large${states("Large")}`),
  };
  const refs = (names) => names.map((name) => `@${name}`).join(" ");
  const annotations = refs(Object.keys({ ...fields, ...kids }).filter((name) => name !== "size"));
  const box = "/Subtype/Form/BBox[0 0 200 16]";
  return drawnPdf([{
    content: text(50, 100, "Name:") + text(50, 130, "Postcode:"),
    entries: `/Annots[${annotations}]`,
  }], {
    catalog: `/AcroForm<</Fields[${refs(Object.keys(fields))}]/DA(/plain 10 Tf 0 g)/DR @resources>>`,
    objects: { ...fields, ...kids, tick: stream("2 2 12 12 re f", box), blank: stream("", box) },
  });
}

/** Small on disk, but its patterns fill one another so often that rendering would take days. */
export function endlessPdf() {
  const pattern = (i) =>
    stream(
      i === 0 ? "0 0 9 9 re f" : `/Pattern cs /P scn ${"0 0 600 800 re f ".repeat(40)}`,
      `/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 600 800]/XStep 600/YStep 800/Resources<</Pattern<</P @p${
        Math.max(0, i - 1)
      }>>>>`,
    );
  const objects = Object.fromEntries([0, 1, 2, 3, 4, 5, 6].map((i) => [`p${i}`, pattern(i)]));
  return drawnPdf(["/Pattern cs /P scn 0 0 600 800 re f"], {
    objects: { ...objects, resources: "<</Pattern<</P @p6>>>>" },
  });
}

/** What the fields of `drawnForm` that a person can fill hold. */
export const FORM_VALUES = {
  name: "山田太郎",
  zip: "007",
  agree: "Yes",
  news: "Off",
  size: "Large",
  country: "no",
  colours: ["red", "blue"],
};
