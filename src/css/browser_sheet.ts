/** HTML, 15: what a browser starts from, with bookmarks and footnotes. */
export const BROWSER_SHEET = `
area, base, basefont, datalist, head, link, meta, noembed, noframes, param, rp, script, style, template, title, source,
track, audio, [hidden], dialog:not([open]), [popover], details:not([open]) > :not(summary:first-of-type) { display: none }
input[type=hidden] { display: none !important }
html, body, address, blockquote, center, dialog, div, figure, figcaption, footer, form, header, hr, legend, listing, main, p,
plaintext, pre, search, xmp, article, aside, h1, h2, h3, h4, h5, h6, hgroup, nav, section, dir, dd, dl, dt, menu, ol, ul,
fieldset, details, summary, optgroup, option { display: block }
slot { display: contents }
body { margin: 8px }
blockquote, figure, listing, p, plaintext, pre, xmp, dir, dl, menu, ol, ul { margin-block: 1em }
blockquote, figure { margin-inline: 40px }
center { text-align: -webkit-center }
dialog { width: fit-content; margin: auto; border: solid; padding: 1em; background: white; color: black }
hr { color: gray; border: 1px inset #eee; margin: 0.5em auto; overflow: hidden }

h1, h2, h3, h4, h5, h6 { font-weight: bold; break-after: avoid }
h1 { margin-block: 0.67em; font-size: 2em; bookmark-level: 1 }
h2 { margin-block: 0.83em; font-size: 1.5em; bookmark-level: 2 }
h3 { margin-block: 1em; font-size: 1.17em; bookmark-level: 3 }
h4 { margin-block: 1.33em; bookmark-level: 4 }
h5 { margin-block: 1.67em; font-size: 0.83em; bookmark-level: 5 }
h6 { margin-block: 2.33em; font-size: 0.67em; bookmark-level: 6 }

address, cite, dfn, em, i, var { font-style: italic }
b, strong { font-weight: bolder }
code, kbd, samp, tt, listing, plaintext, pre, xmp { font-family: monospace }
listing, plaintext, pre, xmp { white-space: pre }
big { font-size: larger }
small, sub, sup { font-size: smaller }
sub { vertical-align: sub }
sup { vertical-align: super }
rt { font-size: 50%; vertical-align: super }
a:any-link { color: #00e; text-decoration: underline }
mark { background: yellow; color: black }
abbr[title], acronym[title] { text-decoration: dotted underline }
ins, u { text-decoration: underline }
del, s, strike { text-decoration: line-through }
q::before { content: open-quote }
q::after { content: close-quote }
nobr { white-space: nowrap }
[dir], bdi, output { unicode-bidi: isolate }
bdo, bdo[dir] { unicode-bidi: isolate-override }
pre[dir=auto], textarea[dir=auto] { unicode-bidi: plaintext }

li { display: list-item }
dd { margin-inline-start: 40px }
dir, menu, ol, ul { padding-inline-start: 40px }
ol { list-style-type: decimal }
dir, menu, ul { list-style-type: disc }
:is(dl, menu, ol, ul) ul { margin-block: 0 }
:is(dl, menu, ol, ul) ol, :is(dl, menu, ol, ul) dl { margin-block: 0 }
:is(menu, ol, ul) ul { list-style-type: circle }
:is(menu, ol, ul) :is(menu, ol, ul) ul { list-style-type: square }
details > summary:first-of-type { display: list-item; counter-increment: list-item 0; list-style: disclosure-closed inside }
details[open] > summary:first-of-type { list-style-type: disclosure-open }

table { display: table; box-sizing: border-box; border-spacing: 2px; border-collapse: separate; border-color: gray; text-indent: 0 }
caption { display: table-caption; text-align: center }
colgroup { display: table-column-group }
col { display: table-column }
thead { display: table-header-group }
tbody { display: table-row-group }
tfoot { display: table-footer-group }
tr { display: table-row }
thead, tbody, tfoot { vertical-align: middle; border-color: inherit }
tr { vertical-align: inherit; border-color: inherit }
td, th { display: table-cell; padding: 1px; vertical-align: inherit }
[rules=groups] > thead, [rules=groups] > tbody, [rules=groups] > tfoot { border-block: 1px solid }
[rules=groups] > colgroup { border-inline: 1px solid }
th { font-weight: bold; text-align: -nextpdf-header }

fieldset { margin-inline: 2px; border: 2px groove #efefef; padding: 0.35em 0.75em 0.625em; min-width: min-content }
legend { padding-inline: 2px }
input, select, textarea, button {
  display: inline-block; font: 10pt sans-serif; color: black; letter-spacing: normal; word-spacing: normal;
  text-transform: none; text-indent: 0; text-shadow: none; text-align: start
}
input, select, textarea { border: 1px solid #767676; border-radius: 2px; background-color: white; padding: 2px 3px }
textarea { font-family: monospace; padding: 2px; white-space: pre-wrap }
select { box-sizing: border-box; padding: 1px 3px }
button, input:is([type=button], [type=submit], [type=reset], [type=file]) {
  box-sizing: border-box; border: 1px solid #767676; border-radius: 2px; background-color: #efefef; padding: 2px 7px; text-align: center
}
input:is([type=checkbox], [type=radio]) { box-sizing: border-box; margin: 3px 3px 0 4px; padding: 0 }
input:disabled, select:disabled, textarea:disabled, button:disabled { color: #6d6d6d }
meter, progress { display: inline-block; vertical-align: -0.2em }
marquee { display: inline-block }
iframe { border: 2px inset }
video { object-fit: contain }
`;

/** What HTML with a transitional doctype has as well. */
export const LIMITED_QUIRKS_SHEET = "html { -nextpdf-quirks: limited }";

/** And HTML without a doctype. */
export const QUIRKS_SHEET = `
html { -nextpdf-quirks: full }
:is(body, td, th) > :is(blockquote, dir, dl, h1, h2, h3, h4, h5, h6, listing, menu, ol, p, pre, ul, xmp):-nextpdf-first-node {
  margin-top: 0
}
:is(td, th) > p:-nextpdf-last-node { margin-bottom: 0 }
table { font-weight: initial; font-style: initial; font-variant: initial; font-size: initial; line-height: initial; white-space: initial; text-align: initial }
form { margin-bottom: 1em }
input:not([type=image]), textarea { box-sizing: border-box }
img[align=left] { margin-right: 3px }
img[align=right] { margin-left: 3px }
`;

/** The pseudo-elements that have a style under any sheet. */
export const PSEUDO_ELEMENT_SHEET = `
::marker { -nextpdf-box: marker; unicode-bidi: isolate; white-space: pre; text-transform: none; text-indent: 0 }
::placeholder { color: #757575 }
::footnote-call { content: counter(footnote); vertical-align: super; font-size: smaller; line-height: 0 }
::footnote-marker { content: counter(footnote) ". " }
`;
