"""Makes a PDF of each filled-*.html in a folder, in one process that keeps its fonts and pictures."""

import sys
from pathlib import Path

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration

fonts, pictures = FontConfiguration(), {}
for page in Path(sys.argv[1]).glob("filled-*.html"):
    HTML(page).write_pdf(page.with_suffix(".pdf"), font_config=fonts, cache=pictures)
