import assert from "node:assert/strict";
import { findPii } from "../../../src/analyze/find_pii.ts";

const found = (text) => findPii(text).map(({ type, start, end }) => [type, text.slice(start, end)]);

const EXAMPLES = {
  email: [
    ...["jane.doe+tag@mail.example.co.uk", "O'Neil@Example.COM", "ｔａｒｏ＠ｅｘａｍｐｌｅ．ｊｐ", "josé@example.es"],
    ...["jane.doe@\nexample.com", "jane.doe\n@example.com", "jane.doe@example.\ncom", "jane.doe@exam-\nple.com"],
    ...["jane.doe@exam\nple.com", "jane.\ndoe@example.com", "jane-\ndoe@example.com", "jane@example\n.com"],
    ...["taro@example.co.\njp", "jane@mail.exam\nple.com", "jane@example.c\nom", "jane@example.co\nm"],
  ],
  phone: [
    ...["03-1234-5678", "090-1234-5678", "09012345678", "0120-123-456", "(03) 1234-5678", "03(1234)5678"],
    ...[
      "０３－１２３４－５６７８",
      "03ー1234ー5678",
      "+81 3-1234-5678",
      "+81-90-1234-5678",
      "＋８１ ３ １２３４ ５６７８",
    ],
    ...["(415) 555-0132", "415-555-0132", "415.555.0132", "1-800-555-0199", "+1 (415) 555-0132", "+14155550132"],
    ...["+44 20 7946 0958", "+44 (0)20 7946 0958", "020 7946 0958", "+33 1 23 45 67 89", "01 23 45 67 89"],
    ...["+49 30 123456", "0049 30 1234567", "03-1234-\n5678", "(415)\n555-0132", "+44 20 7946\n0958", "415–555–0132"],
  ],
  ssn: ["123-45-6789", "123 45 6789", "１２３－４５－６７８９", "123-45-\n6789"],
  credit_card: [
    ...["4111 1111 1111 1111", "4111-1111-1111-1111", "4111111111111111", "3782 822463 10005", "5555555555554444"],
    ...["3530 1113 3330 0000", "4111 1111\n1111 1111", "4111111111\n111111", "４１１１ １１１１ １１１１ １１１１"],
  ],
};

for (const [type, examples] of Object.entries(EXAMPLES)) {
  Deno.test(`every form of ${type} is found whole, whatever stands around it`, () => {
    for (const example of examples) {
      for (
        const [before, after] of [["Write to ", " today."], ["Contact: ", ".\nThanks"], ["(", ")"], [
          "連絡先：",
          "まで",
        ], ["7\t", "\t12"]]
      ) {
        assert.deepEqual(found(before + example + after), [[type, example]], JSON.stringify(before + example + after));
      }
    }
  });
}

Deno.test("dates, amounts, order numbers and impossible numbers are left alone", () => {
  for (
    const text of [
      ...[
        "2024-01-15",
        "01/02/2024",
        "01-02-2024 10:30",
        "15.01.2024",
        "２０２４年１月１５日",
        "2024-01-15 09:30:00",
        "01.02.24 10.30",
      ],
      ...[
        "$1,234,567.89",
        "¥12345678901",
        "1 234 567 890",
        "+1 234.50",
        "+12.500.000",
        "0.1234567890",
        "100 200 300 4000",
      ],
      ...[
        "Order 415-555-0132",
        "Order #4111111111111111",
        "ORD-2024-000123",
        "INV-03-1234-5678",
        "注文番号：03-1234-5678",
      ],
      ...[
        "4111 1111 1111 1112",
        "4000 0123 4567 8901",
        "1234 5678 9012 3452",
        "0000 0000 0000 0000",
        "123456789",
        "1234567890",
      ],
      ...["000-12-3456", "666-12-3456", "900-12-3456", "123-00-4567", "123-45-0000", "ISBN 978-0-306-40615-7"],
      ...["192.168.100.200", "02134-1234", "〒100-0001", "v1.2.3@latest", "3 @ 4.50", "4111\t1111\t1111\t1111"],
    ]
  ) assert.deepEqual(found(text), [], text);
});

Deno.test("a label makes bare digits a phone number or an SSN", () => {
  assert.deepEqual(found("Tel. 4155550132, SSN: 123456789, 電話番号 0312345678"), [
    ["phone", "4155550132"],
    ["ssn", "123456789"],
    ["phone", "0312345678"],
  ]);
});

Deno.test("a match takes nothing from its neighbours", () => {
  assert.deepEqual(found("Thank you.\nann@example.com\nbob@example.org.\nit is late").map(([, text]) => text), [
    "ann@example.com",
    "bob@example.org",
  ]);
  assert.deepEqual(found("03-1234-5678 090-1234-5678\n2024 +49 30 123456\n12 Main St").map(([, text]) => text), [
    "03-1234-5678",
    "090-1234-5678",
    "+49 30 123456",
  ]);
  assert.deepEqual(found("Card 4111 1111 1111 1111 12/27 123"), [["credit_card", "4111 1111 1111 1111"]]);
});

Deno.test("only the types asked for are reported", () => {
  assert.deepEqual(findPii("a@example.com 03-1234-5678", ["phone"]), [{ start: 14, end: 26, type: "phone" }]);
});

Deno.test("a footnote mark is no part of the number before it", () => {
  const source = "SSN 123-45-6789¹ and 03-1234-5678²";
  assert.deepEqual(findPii(source).map(({ start, end }) => source.slice(start, end)), ["123-45-6789", "03-1234-5678"]);
});
