import assert from "node:assert/strict";
import { parseYaml } from "../../../src/base/yaml.ts";
import { compileTemplate } from "../../../src/template/template.ts";
import { shield, unshield } from "../../../src/model/shield.ts";
import { seeded } from "../../support/seeded.ts";

const fill = (source, data = {}) => unshield(compileTemplate(source, "a.md", shield)(data));

function assertPrints(cases, data) {
  for (const [source, expected] of Object.entries(cases)) {
    assert.equal(fill(source.includes("{%") ? source : `{{ ${source} }}`, data), expected, source);
  }
}

Deno.test("arithmetic is decimal", () => {
  assertPrints({
    "1234.56 | minus: 1200": "34.56",
    "19.99 | times: 100 | floor": "1999",
    "1.1 | times: 100 | ceil": "110",
    "0.3 | divided_by: 0.1 | floor": "3",
    "0.3 | modulo: 0.1": "0",
    "-7 | modulo: 3": "2",
    "1.005 | round: 2": "1.01",
    "-2.5 | round": "-3",
    "1250 | round: -2": "1300",
    "1.15 | times: 1.1 | round: 2": "1.27",
    "0.1 | plus: 0.2 | append: ' kg'": "0.3 kg",
    "10 | divided_by: 3": "3.33333333333333",
    "10 | divided_by: 3 | times: 3 | floor": "10",
    "1 | divided_by: 3 | times: 3 | minus: 1": "0",
    "2 | divided_by: 3 | append: '%'": "0.666666666666667%",
    "7 | divided_by: 2, 1": "3",
    "0.0000001 | times: 1": "0.0000001",
    "'9007199254740993' | plus: 1": "9007199254740994",
    "'12345678901234567.89' | plus: 0.01 | number: 2": "12,345,678,901,234,567.90",
    "large | plus: 0.01": "12345678901234.57",
    "noisy | plus: 1": "1.3",
    "'-3.50' | abs | at_least: 1.25 | at_most: '3.10'": "3.1",
    "cents | sum": "0.6",
    "1.005 | number: 2": "1.01",
    "'abcdef' | slice: '1', '2'": "bc",
    "{% assign third = 1 | divided_by: 3 %}{% assign one = third | times: 3 %}{% if one == 1 %}yes{% endif %}": "yes",
    "{% echo 1234.56 | minus: 1200 %} {% echo '*' %}": "34.56 *",
  }, { cents: [0.1, "0.20", 0.3], noisy: 0.1 + 0.2, large: 12345678901234.56 });
});

Deno.test("sums of random prices agree with sums in whole cents", () => {
  const random = seeded(10);
  const price = (cents) =>
    `${cents < 0 ? "-" : ""}${Math.floor(Math.abs(cents) / 100)}.${String(Math.abs(cents) % 100).padStart(2, "0")}`;
  const template = compileTemplate("{{ a | times: n | minus: b | times: 100 | floor }}", "a.md", String);
  for (let round = 0; round < 2000; round++) {
    const [a, b, n] = [random.int(0, 9_999_999), random.int(0, 9_999_999), random.int(1, 500)];
    assert.equal(template({ a: Number(price(a)), b: price(b), n }), String(a * n - b));
  }
});

Deno.test("zero has no sign", () => {
  assertPrints({
    "0.3 | minus: 0.1 | minus: 0.2 | number: 2": "0.00",
    "-0.004 | number: 2": "0.00",
    "'-0.00' | number: 2, 'de'": "0,00",
    "-0.004 | round: 2": "0",
    "-0.4 | ceil": "0",
    "0 | times: -1 | number": "0",
    "-0.005 | number: 2": "-0.01",
  });
});

Deno.test("a sum that has no answer is refused with its line", () => {
  for (
    const sum of ["1 | divided_by: 0", "1 | modulo: 0", "'1e300' | times: '1e300'", "1 | plus", "1 | number: 2, 'zz'"]
  ) {
    assert.throws(() => fill(`\n{{ ${sum} }}`), /a\.md, line 2: (this sum comes to|plus needs|"zz" is not)/, sum);
  }
});

Deno.test("10.50 is a number wherever values are compared, and prints as typed", () => {
  const data = parseYaml(
    `{p: [{v: 9.5}, {v: 10.50}, {v: 100.25}, {v: 2.50}, {v: 3}], n: [10.50, 9, 10.5], ids: ["007", "7"],
      mixed: [b, "10", null, "", 9, A], ties: [{k: 2.50, n: a}, {k: 1, n: b}, {k: 2.5, n: c}, {k: 2.50, n: d}]}`,
    "a.yaml",
  );
  assertPrints({
    "p | sort: 'v' | map: 'v' | join: ' '": "2.50 3 9.5 10.50 100.25",
    "p | sort_natural: 'v' | map: 'v' | join: ' '": "2.50 3 9.5 10.50 100.25",
    "ties | sort: 'k' | map: 'n' | join: ''": "bacd",
    "mixed | sort | join: ','": ",9,10,A,b,",
    "p | where: 'v', 2.5 | size": "1",
    "p | where: 'v', '3.00' | size": "1",
    "p | where: 'v' | size": "5",
    "p | reject: 'v', 10.5 | size": "4",
    "p | find: 'v', 10.5 | map: 'v'": "10.50",
    "p | find_index: 'v', 2.5": "3",
    "p | has: 'v', 10.5": "true",
    "p | where_exp: 'i', 'i.v > 9.75' | size": "2",
    "n | uniq | join: ' '": "10.50 9",
    "ids | uniq | join: ' '": "007 7",
    "{% assign g = ties | group_by: 'k' %}{{ g[0].items | map: 'n' | join: '' }} {{ g.size }}": "acd 2",
    "{% case p[3].v %}{% when 3 %}three{% when 1, 2.5 %}hit{% else %}miss{% endcase %}": "hit",
    "{% case 2.5 %}{% when p[3].v %}hit{% endcase %}": "hit",
    "{% case '' %}{% when 0 %}zero{% when empty %}empty{% endcase %}": "empty",
    "{% case ids[0] %}{% when '7' %}same{% else %}other{% endcase %}": "other",
    "{% assign v = p | map: 'v' %}{% if v contains 10.5 %}yes{% endif %}": "yes",
    "{% capture c %}{{ p[1].v }}{% endcapture %}{% if c > 9 and c == '10.50' %}yes{% endif %}": "yes",
    "{% if '' == blank and 'a' != nil and 'b' > 'a' and 'abc' contains 'b' and 1 != true %}yes{% endif %}": "yes",
    "{% if '12345678901234567891' > '12345678901234567890' %}yes{% endif %}": "yes",
  }, data);
});

Deno.test("a number with a comma is not put in order as text", () => {
  for (const source of ["{{ v | sort }}", "{% if v[1] > 1000 %}{% endif %}"]) {
    assert.throws(() => fill(source, { v: ["950.00", "1,200.00"] }), /"1,200\.00" is not a plain number/);
  }
});

Deno.test("dates take every format, and another zone by name or by minutes", () => {
  assertPrints({
    "day | date": "Sunday, January 3, 2027 at 9:05 pm -0330",
    "day | date: '%a %-d%q %^b %y|%e|%j|%G-W%V-%u|%U %W|%I:%M:%S.%L %p|%:z %Z|%s|%c|%10A|%%|%Q'":
      "Sun 3rd JAN 27| 3|003|2026-W53-7|01 00|09:05:07.250 PM|-03:30 -0330|1799022907|1/3/2027, 9:05:07 PM|    Sunday|%|%Q",
    "day | date: '%F %R %Z', 'Australia/Sydney'": "2027-01-04 11:35 Australia/Sydney",
    "day | date: '%F %T %z', -330": "2027-01-04 06:05:07 +0530",
    "day | date_to_xmlschema": "2027-01-03T21:05:07-03:30",
    "day | date_to_rfc822": "Sun, 03 Jan 2027 21:05:07 -0330",
    "day | date_to_string": "03 Jan 2027",
    "day | date_to_long_string: 'ordinal', 'US'": "January 3rd, 2027",
  }, { day: "2027-01-03T21:05:07.25-03:30" });
  assert.throws(() => fill("{{ 'now' | date: '%F', 'Mars/Olympus' }}"), /"Mars\/Olympus" is not a time zone/);
});

Deno.test("merge keys are good for thousands of rows, and a bomb of them is refused by name", () => {
  const defaults = `d: &d {${Array.from({ length: 20 }, (_, key) => `k${key}: v`)}}\n`;
  const { rows } = parseYaml(`${defaults}rows:\n${"- {<<: *d, k3: own}\n".repeat(5000)}`, "a.yaml");
  assert.deepEqual([rows.length, rows[4999].k19, rows[4999].k3], [5000, "v", "own"]);
  const wide = `d: &d {${Array.from({ length: 2000 }, (_, key) => `k${key}: v`)}}\nl: &l [${Array(100).fill("*d")}]\n`;
  assert.throws(
    () => parseYaml(`${wide}rows:\n${"- {<<: *l}\n".repeat(60)}`, "a.yaml"),
    /past the limit of 10000000 values/,
  );
});
