# The companies and numbers are made up.
number: 2026-0147
date: 2026-11-30
due: 2026-12-30
currency: €
tax_percent: 19
seller:
  name: Example Instruments GmbH
  address: |-
    Musterstraße 12
    20095 Hamburg
    Germany
  tax_id: VAT DE000000000
  iban: DE00 0000 0000 0000 0000 00
customer:
  name: Sample Harbour Authority
  address: |-
    Beispielkai 4
    24103 Kiel
    Germany
items:
  - { description: "Tide gauge TG-4, radar, with mast bracket", quantity: 3, price: 1840.00 }
  - { description: "Solar supply, 40 W, with a battery for ten days", quantity: 3, price: 412.50 }
  - { description: "Installation and levelling against the harbour's benchmark, by the hour", quantity: 14, price: 96.00 }
  - { description: "Data service, twelve months", quantity: 1, price: 720.00 }
note: Thank you for your order.
