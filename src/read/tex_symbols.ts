// TeX's mathematical fonts name many glyphs in ways that PDFium does not know, so older papers have no Unicode for
// them. Their codes are fixed by the OMS and OMX encodings (The TeXbook, appendix F).

function byCode(runs: Record<number, string>): Map<number, string> {
  return new Map(Object.entries(runs).flatMap(([first, run]) => [...run].map((char, i) => [+first + i, char])));
}

const ENCODINGS: [RegExp, Map<number, string>][] = [
  [
    /CMB?SY|LMMathSymbols/i,
    byCode({
      0: "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ",
      91: "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒",
    }),
  ],
  [
    /CMEX|LMMathExtension/i,
    byCode({
      0: "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\",
      68: "⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√",
      122: "    ",
    }),
  ],
  [/MSAM/i, byCode({ 3: "□■", 54: "⩽", 62: "⩾" })],
];

/** The characters of a font by their codes, if it is one of these. */
export function texSymbols(fontName: string): Map<number, string> | undefined {
  return ENCODINGS.find(([name]) => name.test(fontName))?.[1];
}

/** The one character that TeX draws as a bar of no width and then an arrow. */
export function texComposite(bar: string, arrow: string): string | undefined {
  return bar === "↦" && arrow === "→" ? bar : undefined;
}
