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
    ...["0341 / 123 45 67", "0341/1234567", "0341/ 123 45-67", "03 41 / 1 23 45 67", "(0 30) 12 34 56", "089 / 123456"],
    ...["+49 341 / 123 45 67", "+49 (0)341 / 123 45 67", "0341 - 123 45 67", "(034298) 12345", "0341 /\n123 45 67"],
    ...["415 / 555-0132", "044 123 45 67", "0664/123 45 67", "06 12 34 56 78"],
  ],
  ssn: ["123-45-6789", "123 45 6789", "１２３－４５－６７８９", "123-45-\n6789"],
  credit_card: [
    ...["4111 1111 1111 1111", "4111-1111-1111-1111", "4111111111111111", "3782 822463 10005", "5555555555554444"],
    ...["3530 1113 3330 0000", "4111 1111\n1111 1111", "4111111111\n111111", "４１１１ １１１１ １１１１ １１１１"],
  ],
  iban: [
    ...["DE89 3704 0044 0532 0130 00", "DE89370400440532013000", "GB82 WEST 1234 5698 7654 32", "NO93 8601 1117 947"],
    ...["FR14 2004 1010 0505 0001 3M02 606", "nl91abna0417164300", "BE68-5390-0754-7034", "DE 89 37040044 0532013000"],
    ...[
      "DE89 3704 0044\n0532 0130 00",
      "DE893704004405\n32013000",
      "CH93\u00a00076\u00a02011\u00a06238\u00a05295\u00a07",
    ],
    ...["MT84 MALT 0110 0001 2345 MTLC AST0 01S", "ES91 2100 0418 4502 0005 1332", "AT61 1904 3002 3457 3201"],
  ],
  ip_address: [
    ...["192.168.100.200", "203.0.113.7", "10.0.0.1", "172.16.5.4", "84.12.3.9", "1.186.54.2", "198.51.\n100.23"],
    ...["2001:db8::8a2e:370:7334", "2001:0DB8:0000:0000:0000:FF00:0042:8329", "fe80::1", "::ffff:192.0.2.128"],
  ],
  passport: [
    "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10",
    "P<D<<MUSTERMANN<<ERIKA<<<<<<<<<<<<<<<<<<<<<<\n\nC01X00T478D<<6408125F2702283<<<<<<<<<<<<<<<4",
    "I<UTOD231458907<<<<<<<<<<<<<<<\n7408122F1204159UTO<<<<<<<<<<<6\nERIKSSON<<ANNA<MARIA<<<<<<<<<<",
    "P<UTOERIKSSON«ANNA<MARIA«««< ««««««",
    "L898902C36UTO7408122F12041591234567890123410",
  ],
  national_id: [
    ...["912-70-1234", "900 94 1234", "AB 12 34 56 C", "JG103759A", "86 095 742 719", "47036892816"],
    ...["1234 5678 9018", "1234-5678-9018", "１２３４ ５６７８ ９０１８"],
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
      ...["02134-1234", "〒100-0001", "v1.2.3@latest", "3 @ 4.50", "4111\t1111\t1111\t1111"],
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

const LABELLED = {
  date_of_birth: [
    ...[
      "born [17.04.1986]",
      "Date of birth: [04/17/86]",
      "DOB [1986-04-17]",
      "D.O.B. [17-Apr-1986]",
      "DOB: [19860417]",
    ],
    ...["was born on [April 17, 1986].", "born on the [17th of April, 1986]", "Born in Leipzig on [17 April\n1986]"],
    ...["Date of birth (DD/MM/YYYY): ........ [17/04/1986]", "Geburtsdatum:\n[7. März 1986]", "geb. am [7.3.86]"],
    ...["née le [1er février 1986]", "Fecha de nacimiento: [17 de abril de 1986]", "Birthdate [17 APR/AVR 86]"],
    ...[
      "生年月日：[1986年4月17日]",
      "生年月日 [昭和６１年４月１７日]",
      "[平成元年4月17日]生まれ",
      "생년월일 [1986년 4월 17일]",
    ],
    ...["Her date of birth is Tuesday, [12 March 1985].", "Place and date of birth: London, [12 March 1985]"],
    ...["The date of birth of the applicant is [4 July 1990].", "DOB for Ann Lee: [4/7/90]"],
    ...["Date of birth of the child: [1. 2. 2019]", "Born [17.04.1986], hired 01.02.2020"],
  ],
  passport: [
    ...[
      "Passport [548213976]",
      "US passport (No. [548213976])",
      "Passport No.: [C01X00T47]",
      "passport number is [X1234567].",
      "Passport #[TK 1234567]",
    ],
    ...["Reisepass-Nr. [C01X00T47]", "Passnummer [C01X00T47]", "旅券番号 [TK1234567]", "Passeport n° [18AB12345]"],
  ],
  national_id: [
    ...["ITIN [912701234]", "SSN/ITIN: [912701234]", "Steuer-ID [86 095 742 719]", "IdNr. [860 957 427 19]"],
    ...["NI number: [QQ 12 34 56 C]", "National Insurance no. [ab123456]", "マイナンバー：[123456789018]"],
    ...["個人番号 [1 2 3 4 5 6 7 8 9 0 1 8]", "Steuerliche Identifikationsnummer: [65929970489]"],
  ],
  ip_address: [
    "IP address: [8.8.8.8]",
    "http://[10.1.2.3]:8080/a",
    "from [203.0.113.7]/24",
    "Server [1.1.1.1].",
    "Client [12.14.5.9] left",
    "from [10.1.2.3] at noon",
    "[12.14.5.9]:443",
    "asked [8.8.8.8]",
  ],
  ssn: ["SSN [5 3 6 2 2 8 4 2 4]", "Social Security No. [536.22.8424]", "https://example.com/?ssn=[536228424]&a=1"],
  phone: [
    "Telefon (privat): [1234567]",
    "Rufnummer [089 123456]",
    "Téléphone : [612345678]",
    "Tel. [0341 1234567-890]",
  ],
};

for (const [type, examples] of Object.entries(LABELLED)) {
  Deno.test(`a label gives away a ${type}`, () => {
    for (const example of examples) {
      assert.deepEqual(found(example.replace(/[[\]]/g, "")), [[type, /\[(.*)\]/s.exec(example)[1]]], example);
    }
  });
}

Deno.test("what only resembles the further types is left alone", () => {
  for (
    const text of [
      ...["Signed 17.04.1986", "born in 1986", "stubborn 17.04.1986", "Place of birth: Ulm\nIssued 01.02.2020"],
      ...[
        "see 12.7.4.3",
        "see 10.7.4.3",
        "10.7.4.3 Scan conversion",
        "7.6.4.3.3",
        "Version 11.0.23.45",
        "Chrome/120.0.0.0",
        "255.255.255.0",
        "2.5.29.32",
        "v3.10.44.2",
      ],
      ...["1.200.150.100 €", "1.200.150.100,50", "300.1.1.1", "12:30:45", "dead::beef", "a4:5e:60:c2:19:0b:aa:01"],
      ...[
        "passport photos",
        "Passport 2024",
        "Passport expires 20300101",
        "548213976",
        "cout<<a<<b<<c<<d<<e<<f<<g<<endl",
      ],
      ...["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<< HEAD", "Steuer-ID 86 095 742 718", "1234 5678 9012", "123456789018"],
      ...["912-69-1234", "GB123456A", "ab 12 34 56 c", "Part AB123456C", "Order 47036892816", "at 12 34 56 a day"],
      ...[
        "01 / 02 / 2024",
        "08 / 2024 1500",
        "100 / 200 300 400",
        "2017 2018 2019",
        "2019 2020 2021",
        "2020 2021 2022",
      ],
    ]
  ) assert.deepEqual(found(text), [], text);
});

Deno.test("no part of an IBAN is another number, even of a mistyped one", () => {
  const ibans = ["DE89 3704 0044 0532 0130 00", "DE88 3704 0044 0532 0130 00", "DE89 3704 0044 0532 0130 0"];
  for (
    const iban of [
      ...ibans,
      "DE00 4111 1111 1111 1111 00",
      "DE89 3704\n0044 0532 0130 00",
      "DE89 **** **** 0532 0130 00",
      "DE89 XXXX XXXX 0532 0130 00",
    ]
  ) {
    assert.deepEqual(findPii(`IBAN: ${iban}`, ["phone", "credit_card", "national_id"]), [], iban);
  }
  assert.deepEqual(found(ibans[1]), []);
  assert.deepEqual(found(`IBAN${ibans[0]}`), [["iban", ibans[0]]]);
  assert.deepEqual(found("BE68 5390 0754 7034 0341 1234567").map(([type]) => type), ["iban", "phone"]);
});

Deno.test("a slash between two numbers parts them, and a card that wraps is no My Number", () => {
  assert.deepEqual(found("+49 30 123456 / 030 7654321").map(([, text]) => text), ["+49 30 123456", "030 7654321"]);
  assert.deepEqual(found("4000 0000 0009\n0003"), [["credit_card", "4000 0000 0009\n0003"]]);
});
