# The companies and numbers are made up. The IBAN has valid check digits, at a bank that does not exist.
seller:
  name: Example Instruments GmbH
  address: Musterstraße 12 · 20095 Hamburg
  iban: DE50 0000 0000 0123 4567 89
words:
  de:
    { invoice: Rechnung, date: Datum, due: Fällig am, article: Artikel, description: Beschreibung, quantity: Menge,
      price: Preis, amount: Betrag, net: Netto, vat: USt., total: Gesamt, pay: Mit der Banking-App scannen und bezahlen }
  en-GB:
    { invoice: Invoice, date: Date, due: Due, article: Article, description: Description, quantity: Quantity,
      price: Price, amount: Amount, net: Net, vat: VAT, total: Total, pay: Scan with your banking app to pay }
