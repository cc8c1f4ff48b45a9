// examples/invoice.md in typst: the peer for the invoice benchmark.
#let d = yaml("invoice.yaml")
#let accent = rgb("#1f4e79")
#let money(x) = {
  let cents = int(calc.round(x * 100))
  d.currency + str(calc.quo(cents, 100)) + "." + ("0" + str(calc.rem(cents, 100))).slice(-2)
}
#let net = d.items.map(item => item.quantity * item.price).sum()
#let tax = net * d.tax_percent / 100
#set document(title: "Invoice " + d.number)
#set text(size: 10.5pt)
#set page(margin: 22mm, footer: context text(8.5pt)[
  #d.seller.name · #d.seller.tax_id #h(1fr) Page #counter(page).display("1 of 1", both: true)
])
#show heading.where(level: 1): set text(21pt, accent)

= Invoice #d.number

#grid(
  columns: (36%, 36%, 1fr),
  [*From* \ #d.seller.name \ #d.seller.address],
  [*To* \ #d.customer.name \ #d.customer.address],
  align(right)[*Issued* \ #d.date \ *Due* \ #d.due],
)

#table(
  columns: (1fr, auto, auto, auto),
  align: (left, right, right, right),
  stroke: (x: none, y: 0.5pt + luma(210)),
  table.header[*Description*][*Quantity*][*Unit price*][*Amount*],
  ..d.items.map(i => (i.description, str(i.quantity), money(i.price), money(i.quantity * i.price))).flatten(),
  table.cell(colspan: 3, align: right)[Net], money(net),
  table.cell(colspan: 3, align: right)[VAT #d.tax_percent%], money(tax),
  table.cell(colspan: 3, align: right)[*Total due*], strong(money(net + tax)),
)

=== Payment

Please pay by bank transfer to *#d.seller.iban*, quoting #d.number. #d.note
