import assert from "node:assert/strict";
import { inLocale, readData } from "../../../src/template/data_files.ts";
import { sepaPayment } from "../../../src/template/sepa.ts";
import { compileTemplate } from "../../../src/template/template.ts";
import { seeded } from "../../support/seeded.ts";
import { rowsOf, workbook } from "../../support/workbook.ts";

const fill = (source, data = {}, locales = {}) =>
  compileTemplate(source.includes("{") ? source : `{{ ${source} }}`, "a.md", String)(data, () => locales)
    .replace(/\s/g, " ");
const read = (inputLocale, source, data) => fill(source, inLocale(data, { inputLocale }));

Deno.test("a filter follows its argument, then the locale; only money follows the language", () => {
  const all = '{{ 1234.5 | money: "EUR" }} | {{ 1234.5 | number: 2 }} | {{ "2026-03-01" | date: "%a %-d %B" }}';
  assert.equal(fill(all), "€1,234.50 | 1,234.50 | Sun 1 March");
  assert.equal(fill(all, {}, { language: "de" }), "1.234,50 € | 1,234.50 | Sun 1 March");
  assert.equal(fill(all, {}, { language: "de", locale: "fr" }), "1 234,50 € | 1 234,50 | dim. 1 mars");
  for (
    const [source, text] of Object.entries({
      '1234.5 | money: "JPY", "en"': "¥1,235",
      '-0.001 | money: "usd", locale: "en_US"': "$0.00",
      '"0.125" | money: "EUR", decimals: 3': "0,125 €",
      '"12345678901234567.895" | money: "EUR"': "12.345.678.901.234.567,90 €",
      '"2026-03-01" | date': "1. März 2026",
      '"2026-03-01" | date: "%x"': "01.03.2026",
      '"2026-03-01" | date: "full", "en-GB"': "Sunday, 1 March 2026",
      '"2026-03-01" | date: "%-d %B", locale: "pl"': "1 marca",
      '"2026-03-01" | date: "%B", locale: "pl"': "marzec",
      '"2026-03-01" | date: "%B%-d日", locale: "ja"': "3月1日",
      '"2026-02-28T23:30Z" | date: "long", "Europe/Berlin", "es"': "1 de marzo de 2026",
      '"2026-03-01" | date_to_rfc822': "Sun, 01 Mar 2026 00:00:00 +0000",
    })
  ) assert.equal(fill(source, {}, { locale: "de" }), text, source);
});

Deno.test("an unknown locale, currency or argument is an error", () => {
  for (
    const [source, message] of Object.entries({
      '1 | money: "EUR", "xx"': /"xx" is not a known language/,
      '1 | number: 0, "German!"': /not a known language/,
      '"2026-03-01" | date: "%Y", locale: "xx"': /not a known language/,
      '"2026-03-01" | date: "%Y", "xx"': /not a known language/,
      '1 | money: "EURO"': /not a currency code/,
      "1 | money": /needs a currency/,
      '1 | money: "EUR", lang: "de"': /and not "lang"/,
    })
  ) assert.throws(() => fill(source), message, source);
});

Deno.test("what Intl writes in a locale is read back in it", () => {
  const random = seeded(5);
  for (const locale of ["de", "de-CH", "de-AT", "fr", "en-US", "en-GB", "en-IN", "es", "it", "nl", "pl", "pt-BR"]) {
    for (let round = 0; round < 20; round++) {
      const number = random.int(-1e9, 1e9) / 100;
      const day = new Date(Date.UTC(2026, 0, random.int(1, 365)));
      const options = {
        year: "numeric",
        month: locale.startsWith("en") ? "2-digit" : random.pick(["long", "2-digit"]),
      };
      const data = {
        n: number.toLocaleString(locale),
        d: day.toLocaleDateString(locale, { ...options, day: "numeric", timeZone: "UTC" }),
      };
      const expected = `${number} ${day.toISOString().slice(0, 10)}`;
      assert.equal(read(locale, '{{ n | plus: 0 }} {{ d | date: "%F" }}', data), expected, `${locale} ${data.n}`);
    }
  }
});

Deno.test("a value that is read in a locale still prints and matches as typed, and sorts by its meaning", () => {
  const rows = [{ a: "10.400", d: "01.03.2026" }, { a: "9,5", d: "28.02.2026" }, { a: "10.400", d: "02.01.2027" }];
  for (
    const [source, text] of Object.entries({
      "rows[0].a": "10.400",
      'rows[0].a | append: "x"': "10.400x",
      "rows[0].a.size": "6",
      'rows | sum: "a"': "20809.5",
      'rows | where: "a", "10.400" | size': "2",
      'rows | where: "a", 9.5 | size': "1",
      'rows | group_by: "a" | size': "2",
      'rows | map: "a" | uniq | sort | join: " "': "9,5 10.400",
      'rows | sort: "d" | map: "d" | join: " "': "28.02.2026 01.03.2026 02.01.2027",
      '{% if rows[0].d > "2026-02-28" and rows[0].a > 11 and rows[0].a != blank %}yes{% endif %}': "yes",
      '{{ e | plus: 0 }} {{ t | date: "%F %R" }}': "-1234.5 2026-03-01 14:30",
    })
  ) assert.equal(read("de", source, structuredClone({ rows, e: "1.234,50- €", t: "1.3.2026 14:30" })), text, source);
});

Deno.test("a workbook's numbers are numbers in every input locale", async () => {
  const bytes = workbook({ A: rowsOf([["a", "b"], [1.234, "1.234"]]) });
  const data = await readData({ bytes, name: "a.xlsx" }, { inputLocale: "de", warn: assert.fail });
  assert.equal(fill("{{ rows[0].a | plus: 0 }} {{ rows[0].b | plus: 0 }}", data), "1.234 1234");
});

Deno.test("spellings that have one meaning are read, and the others name the way out", () => {
  for (const v of ["−5.25", "(5.25)", "5.25-", "－５．２５"]) {
    assert.equal(fill("{{ v | plus: 0 }}{% if v < 0 %} owed{% endif %}", { v }), "-5.25 owed", v);
  }
  assert.equal(fill('{% if v == true and v == "true" %}yes{% endif %}', { v: "TRUE" }), "yes");
  for (const v of ["1.234,50", "1,234.50", "€ 5"]) assert.throws(() => fill("v | plus: 0", { v }), /--input-locale/);
  for (const v of ["01.03.2026", "1. März 2026"]) assert.throws(() => fill("v | date", { v }), /--input-locale/);
  assert.throws(() => read("de", "v | date", { v: "01.03.26" }), /year in full/);
  assert.throws(() => read("en-US", "v | date", { v: "31/03/2026" }), /"31\/03\/2026" is not/);
  assert.throws(() => fill("v | date", { v: "46082" }), /day number/);
  assert.throws(() => fill("price", { Preis: 1 }), /undefined variable: price; the data has Preis/);
});

Deno.test("the SEPA code's lines are those of EPC069-12, and a wrong field is named", () => {
  const good = { name: "Müller\nGmbH", iban: "de50 0000 0000 0123 4567 89", amount: "12.345" };
  assert.equal(
    sepaPayment({ ...good, reference: "RF18 5390 0754 7034" }).payload,
    "BCD\n002\n1\nSCT\n\nMüller GmbH\nDE50000000000123456789\nEUR12.35\n\nRF18539007547034",
  );
  for (
    const [change, message] of [
      [{ name: "" }, /name is missing/],
      [{ iban: "DE51000000000123456789" }, /not a valid IBAN/],
      [{ bic: "X" }, /not a valid BIC/],
      [{ amount: -1 }, /amount "-1" is not from 0.01/],
      [{ currency: "CHF" }, /is not EUR/],
      [{ reference: "2026-1" }, /give it as text/],
      [{ reference: "RF18539007547034", text: "a" }, /keep one/],
      [{ text: "ü".repeat(140) }, /331 bytes/],
    ]
  ) assert.throws(() => sepaPayment({ ...good, ...change }), message);
});
