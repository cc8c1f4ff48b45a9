// A contract as it comes back from review, and a table that runs over several pages.
import { drawnPdf, lines, text, utf16 } from "./drawn_pdf.ts";

const CLAUSES = ["The fee is 500 euros a month.", "The supplier is liable without limit.", "Notice takes thirty days."];

/** Over the characters `from` to `to` of a clause, which are set in Courier at 6 points each. */
function over(clause, from, to) {
  const [left, right, baseline] = [50 + 6 * from, 50 + 6 * to, 700 - 12 * clause];
  const [top, bottom] = [baseline + 8, baseline - 2];
  return `/Rect[${left} ${bottom} ${right} ${top}]/QuadPoints[${left} ${top} ${right} ${top} ${left} ${bottom} ${right} ${bottom}]`;
}

export function contract({ reviewed = true } = {}) {
  const note = "/Type/Annot/Subtype/Text/Rect[400 668 420 688]";
  const objects = {
    highlight: `<</Type/Annot/Subtype/Highlight${over(0, 11, 20)}/T(Ann)/Contents(Too high)/M(D:20260301100000Z)>>`,
    late: `<<${note}/IRT @early/T(Ann)/Contents(Then 450)/M(D:20260303100000Z)>>`,
    early: `<<${note}/IRT @highlight/T${utf16("山田")}/RC(<p>Costs &amp; tax rose</p>)/M(D:20260302100000Z)>>`,
    state: `<<${note}/F 2/IRT @highlight/T(Ann)/State(Accepted)/StateModel(Review)/Contents(Accepted set by Ann)>>`,
    caret: "<</Type/Annot/Subtype/Caret/Rect[260 686 266 692]/T(Bo)/Contents(up to the fee)>>",
    strike: `<</Subtype/StrikeOut${over(1, 23, 36)}/IRT @caret/RT/Group>>`,
    note: `<<${note}/T(Bo)/Contents(Ask for sixty)/Popup @popup>>`,
    popup: "<</Subtype/Popup/Rect[400 500 500 600]/Parent @note>>",
  };
  const entries = reviewed ? `/Annots[${Object.keys(objects).map((name) => `@${name}`).join(" ")}]` : "";
  return drawnPdf([text(50, 100, "Preface", { font: "mono" }), {
    content: lines(50, 100, CLAUSES, { font: "mono" }),
    entries,
  }], {
    objects,
    catalog: "/PageLabels<</Nums[0<</S/r/St 4>> 1<</S/D/P(A-)>>]>>",
  });
}

export const LEDGER_HEAD = ["Code", "Item", "Debit", "Credit"];

export function ledgerRows(count) {
  return Array.from({ length: count }, (_, i) => [
    String(i).padStart(4, "0"),
    i === 1 ? "=SUM(A1)" : `Delivery to site ${i}`,
    i === 2 ? "" : `1,${100 + i}.50`,
    i === 2 ? "(12.00)" : "",
  ]);
}

/** Forty rows a page, with no rules. */
export function ledger(count, { repeatsHead = true } = {}) {
  const row = (y, cells, font) =>
    cells.map((cell, i) => cell ? text([50, 120, 330, 430][i], y, cell, { font }) : "").join("");
  const pages = Map.groupBy(ledgerRows(count), (_, i) => Math.floor(i / 40));
  return drawnPdf(
    [...pages].map(([page, rows]) =>
      (page === 0 || repeatsHead ? row(120, LEDGER_HEAD, "bold") : "") + rows.map((cells, i) =>
        row(134 + 14 * i, cells, "plain")
      ).join("") +
      text(280, 770, `Page ${page + 1}`)
    ),
  );
}
