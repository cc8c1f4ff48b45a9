# nextpdf create examples/factur-x.html --invoice examples/factur-x.yaml -o invoice.pdf
number: 2026-0142
date: 2026-03-02
due_date: 2026-04-01
currency: EUR

seller:
  name: Beispiel Druck GmbH
  street: Musterstraße 12
  postcode: "04109"
  city: Leipzig
  country: DE
  vat_id: DE123456789
  legal_info: Amtsgericht Leipzig, HRB 00000
  contact: { email: billing@example.com, phone: +49 341 0000000 }

buyer:
  name: Muster Buchhandel KG
  street: Beispielweg 7
  postcode: "20095"
  city: Hamburg
  country: DE
  vat_id: DE987654321

references: { order: PO-7731 }
delivery: { date: 2026-02-27 }

lines:
  - name: Exhibition catalogue
    description: 96 pages, thread-sewn
    quantity: 250
    unit: piece
    price: 8.40
    discount: 5%
    vat_rate: 7
  - name: Typesetting and proofs
    quantity: 12.5
    unit: hour
    price: 72
    vat_rate: 19
  - name: Invitation cards
    quantity: 1500
    unit: piece
    price: 18.90
    per: 100
    vat_rate: 19

charges:
  - { reason: Freight, amount: 45, vat_rate: 19 }

payment:
  iban: DE89 3704 0044 0532 0130 00
  bic: COBADEFFXXX
  reference: 2026-0142
  terms: Payable within 30 days, without deduction.

notes:
  - The goods remain our property until they are paid for.

# Totals are worked out. One that is given, as `due` is here, is checked.
totals: { paid: 500, due: 3096.57 }
