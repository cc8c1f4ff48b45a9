// The sheets that come after the browser's and before the author's. docs/writing.md lists what authors may rely on.

/** For what nextpdf itself puts into a document, under either theme. */
export const ADDITIONS_SHEET = `
.pdf-page-break, .pdf-toc:not(:empty) { break-after: page }
.pdf-text { white-space: pre-wrap }
.pdf-footnote { font-size: .82em }
.pdf-footnote > p:first-child { display: inline }
.pdf-toc > a:any-link {
  display: block; position: relative; margin: .45em 0 calc(-.2em - .4pt); padding-bottom: .2em; padding-inline: 0 3.6em;
  border-bottom: .4pt solid var(--rule, #d5d9de); color: inherit; text-decoration: none; break-inside: avoid
}
.pdf-toc > a::after {
  content: target-counter(attr(href), page); position: absolute; inset-inline-end: 0; bottom: .2em; white-space: nowrap
}
.pdf-toc > a.pdf-level-1 { margin-top: .9em; font-weight: bold }
.pdf-toc > a.pdf-level-2 { padding-inline-start: 1.4em }
.pdf-toc > a.pdf-level-3 { padding-inline-start: 2.8em }
.pdf-toc > a:first-child { margin-top: 0 }
.pdf-tie { text-wrap-mode: nowrap }
.pdf-after-cover { break-before: page }
.pdf-formula, .pdf-chart { max-width: 100% }
.pdf-display { display: block; margin: .5em auto }
.pdf-equation > .pdf-display, .pdf-chart { display: block; margin: 0 auto }
.pdf-note { --alert: #0b5cad }
.pdf-tip { --alert: #1a7338 }
.pdf-important { --alert: #7040c0 }
.pdf-warning { --alert: #8f5c00 }
.pdf-caution { --alert: #c01f2b }
blockquote.pdf-alert {
  margin-inline: 0; padding: .6em .9em; border-inline-start: 2.2pt solid var(--alert); color: inherit;
  background: color-mix(in srgb, var(--alert) 6%, white); break-inside: avoid
}
p.pdf-alert-title { margin: 0; font-weight: bold; color: var(--alert); break-after: avoid }
.pdf-alert > .pdf-alert-title + * { margin-top: .2em }
`;

/**
 * The classes are those that house/ gives to elements. A font size in a `style` attribute (`.pdf-sized`) changes the text
 * alone: headings, gaps, padding and the least line height still follow the body.
 */
export const HOUSE_SHEET = `
html {
  -nextpdf-layout: house; line-height: 1.42; text-autospace: normal; text-spacing-trim: trim-both;
  --muted: #59616b; --rule: #d5d9de; --panel: #f3f4f6; --gap: .7em; --wide-gap: 1.05em
}
body { margin: 0 }
[dir=ltr], [dir=ltr] :is(p, h1, h2, h3, h4, h5, h6, div, li, td, th) { unicode-bidi: embed }
.pdf-ltr { direction: ltr }
.pdf-rtl { direction: rtl }

p, .pdf-paragraph, ul, ol, menu { --before: var(--gap) }
blockquote, figure, table, hr, .pdf-picture, .pdf-toc { --before: var(--wide-gap) }
dl, dd, fieldset { margin: 0 }
p, .pdf-paragraph, ul, ol, menu, :is(ul, ol, menu, dl) :is(ul, ol, menu), blockquote, figure, table, hr, pre, .pdf-picture,
.pdf-toc, .pdf-panel { margin: var(--before) 0 }
.pdf-panel { --before: var(--gap); padding: .7em }

h1, h2, h3, h4, h5, h6 { line-height: 1.2; margin-top: var(--before); break-inside: avoid }
h1 { font-size: calc(2 * var(--body, 1em)); --before: 1em; margin-bottom: .45em; color: var(--accent) }
h2 { font-size: calc(1.4 * var(--body, 1em)); --before: calc(1.7em / 1.4); margin-bottom: calc(.55em / 1.4); color: var(--accent) }
h3 { font-size: calc(1.14 * var(--body, 1em)); --before: calc(1.35em / 1.14); margin-bottom: calc(.35em / 1.14) }
h4, h5, h6 { font-size: var(--body, 1em); --before: 1.1em; margin-bottom: .25em }
h5, h6 { color: var(--muted) }
h6 { font-style: italic }
.pdf-coloured :is(h1, h2, h5, h6, a:any-link) { color: inherit }

a:any-link { color: var(--accent) }
b, strong, dt, summary { font-weight: bold }
code, kbd, samp, tt { font-family: courier; font-size: .9em; background: var(--panel); padding: 0 1pt; margin: 0 -1pt }
pre, code, kbd, samp, tt { hyphens: manual; text-autospace: no-autospace; text-spacing-trim: space-all }
sub, sup { font-size: .68em }
small { font-size: .85em }
big { font-size: 1.2em }
mark { background: #fff1a8; color: inherit }
abbr[title] { text-decoration: none }
details > summary:first-of-type { display: block }
fieldset, legend { border: none; padding: 0 }
.pdf-sized:is(body, p, div, ul, ol, li, table, thead, tbody, tfoot, tr, td, th), .pdf-sized table { line-height: calc(var(--leading, 1.42) * max(1em, 1rem)) }
.pdf-sized { --body: 1rem }
.pdf-sized:is(body, p, div, ul, ol, table) { --gap: .7rem; --wide-gap: 1.05rem }

pre {
  --before: calc(var(--wide-gap) / .855); font: .855em / 1.35 courier; padding: .75em; background: var(--panel);
  white-space: pre-wrap; text-align: left; direction: ltr; unicode-bidi: embed
}
pre code { font: inherit; background: none; padding: 0; margin: 0 }
.comment.token, .prolog.token, .doctype.token { color: var(--muted) }
.keyword.token, .atrule.token, .important.token, .deleted.token { color: #b3202c }
.string.token, .char.token, .attr-value.token, .regex.token, .inserted.token { color: #17692f }
.number.token, .boolean.token, .constant.token, .property.token, .attr-name.token, .tag.token { color: #0b55a5 }
.function.token, .class-name.token, .builtin.token, .selector.token, .title.token { color: #6b3bb8 }
.variable.token, .symbol.token, .entity.token { color: #8f4700 }
.pdf-formula { font-size: 1.1em }
:is(h1, h2, h3, h4, h5, h6) > .pdf-number { margin-inline-end: .25em }
figcaption > .pdf-number { font-weight: bold }
blockquote {
  color: var(--muted); border-inline-start: 2.2pt solid color-mix(in srgb, var(--accent) 45%, white);
  padding-inline-start: calc(1.1em - 2.2pt)
}
blockquote.pdf-cramped { margin-inline-start: -1.1em }
hr { border: none; border-top: .6pt solid var(--rule) }

.pdf-picture { display: block }
figure { break-inside: avoid }
.pdf-captioned, .pdf-centred { text-align: center }
figcaption { font-size: .88em; color: var(--muted); margin-top: .5em }

ul, ol, menu { padding-inline: calc(1em + .6em * var(--digits)) 0; --digits: 1 }
:is(ul, ol, menu).pdf-cramped { padding-inline: 0 }
:is(ul, ol, menu).pdf-rtl { text-align: right }
.pdf-dots { list-style-type: "•" }
.pdf-dashes { list-style-type: "–" }
li { --gap: .2em; --wide-gap: .525em }
.pdf-loose > li { --gap: .7em }
li + li, :is(ul, ol) + li { margin-top: var(--gap) }
li + :is(ul, ol) { --gap: .2em }
li::marker { color: var(--accent) }
.pdf-to-do { list-style-type: -nextpdf-to-do }
.pdf-done { list-style-type: -nextpdf-done }
li.pdf-to-do::marker { color: var(--muted) }

table { border-collapse: collapse; line-height: 1.28; --leading: 1.28; text-align: start }
table.pdf-rtl { text-align: right }
caption { font-weight: bold; text-align: start; line-height: 1.42; margin-bottom: .3em }
thead { vertical-align: bottom; background: color-mix(in srgb, var(--accent) 9%, white); border-bottom: .9pt solid var(--accent) }
tbody, tfoot { vertical-align: top }
tbody:first-of-type { border-top: .5pt solid var(--rule) }
tfoot { border-top: .9pt solid var(--accent) }
thead, tfoot { font-weight: bold }
td, th {
  padding: calc(.36 * var(--body, 1em)) calc(.55 * var(--body, 1em)); height: 1lh; border-bottom: .5pt solid var(--rule); text-align: inherit;
  box-decoration-break: clone; --gap: .4em; --wide-gap: .525em
}
.pdf-tall { vertical-align: middle }
.pdf-grid > * > tr > * { border-inline: .5pt solid var(--rule) }
.pdf-plain { margin-inline: calc(-.55 * var(--body, 1em)) }
table.pdf-plain > *, .pdf-plain > * > tr > * { border: none }
.pdf-plain > thead, .pdf-untinted > thead { background: none }
.pdf-plain > * > tr > * { padding-block: calc(.15 * var(--body, 1em)) }
.pdf-center { text-align: center }
.pdf-numeric { text-align: right }

::footnote-call { font-size: .68em; color: var(--accent) }
::footnote-marker { content: counter(footnote); color: var(--accent); list-style-position: outside }
.pdf-footnote {
  line-height: 1.28; margin-top: .2em; margin-inline-start: calc(.7em + .56em * var(--digits, 1));
  --gap: .2em; --wide-gap: .525em
}
.pdf-footnote > p:first-child { display: block }

.pdf-close.pdf-close { margin-top: calc(var(--before) / 2) }
.pdf-first.pdf-first { margin-top: 0 }
.pdf-last.pdf-last { margin-bottom: 0 }
`;
