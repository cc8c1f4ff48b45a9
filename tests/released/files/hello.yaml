# An operations file: the arguments of create_pdf, then the tool calls that an agent would make.
page_size: A4
title: Delivery note
margins: 20
operations:
  - { op: add_text, text: Delivery note 0147, heading: 1 }
  - { op: set_font, size: 11 }
  - { op: add_text, text: "Three crates left our store today. Please check them against this list on arrival." }
  - op: add_table
    rows:
      - [Crate, Contents, Weight]
      - [A, Three tide gauges, 14.2 kg]
      - [B, Solar panels and batteries, 61.0 kg]
      - [C, Masts and brackets, 48.5 kg]
  - { op: generate_barcode, type: qr, data: "https://example.com/delivery/0147" }
  - { op: set_header_footer, footer: "{title}, page {page} of {pages}" }
