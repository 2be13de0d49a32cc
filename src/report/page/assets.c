/* A page's style and script. They come in pieces, as C bounds the length of a string. */
#include "report/page/parts.h"

/* clang-format off */
static const char text_style[] =
    ":root{--ink:#1f2933;--soft:#52606d;--rule:#cbd2d9;--faint:#e9ecef;color-scheme:light;\n"
    "--serif:Charter,Georgia,'Times New Roman',serif;--code:Menlo,Consolas,monospace}\n"
    "*{box-sizing:border-box;-webkit-print-color-adjust:exact;print-color-adjust:exact}\n"
    "body{font:15.5px/1.5 Helvetica,Arial,sans-serif;color:var(--ink);background:#fff;\n"
    "max-width:952px;margin:0 auto;padding:36px 24px 64px;overflow-wrap:anywhere}\n"
    "h1,h2{font-family:var(--serif);line-height:1.2}h1{font-size:2em;margin:0 0 .25em}\n"
    "h2{font-size:1.35em;margin:1.9em 0 .6em;padding-bottom:.25em;\n"
    "border-bottom:1px solid var(--rule)}\n"
    "h3{font-size:1.03em;margin:1.6em 0 .3em}h2+h3{margin-top:.8em}\n"
    "h4{font-size:.95em;margin:1.2em 0 .2em;color:var(--soft)}\n"
    "p{margin:.5em 0}header p{color:var(--soft);margin:0}.lead{font-size:1.07em}\n"
    "a{color:#0061a0;text-decoration:none}a:hover{text-decoration:underline}\n"
    "nav{display:flex;flex-wrap:wrap;gap:.1em 1.4em;margin-top:.9em;font-size:.88em}\n"
    "sub,sup{line-height:0;font-size:.75em}i{font-family:var(--serif);font-size:1.06em}\n"
    ".note,figcaption{font-size:.86em;line-height:1.45;color:var(--soft)}\n"
    "figcaption b{color:var(--ink)}\n"
    ".files{font-size:.88em;white-space:nowrap}.files a+a{margin-left:.35em}\n"
    ".warnings{list-style:none;padding:0;margin:.9em 0}\n"
    ".warnings li{background:#fdf7ea;border-left:3px solid #e69f00;padding:.5em .9em;\n"
    "margin:.4em 0;font-size:.94em}\n"
    ".advice{display:block;color:var(--soft);margin-top:.15em}\n"
    "code{font:.88em var(--code)}\n"
    "pre{font:.84em/1.5 var(--code);white-space:pre-wrap;background:#f5f7fa;padding:.8em 1em;\n"
    "border-radius:4px;margin:.7em 0}\n"
    "dl{display:grid;grid-template-columns:fit-content(35%) 1fr;gap:.2em 1.6em;font-size:.93em;\n"
    "margin:.8em 0}dt{color:var(--soft)}dd{margin:0}\n";

static const char block_style[] =
    ".table{overflow-x:auto;margin:.9em 0}\n"
    "table{border-collapse:collapse;font-size:.93em;font-variant-numeric:tabular-nums;\n"
    "border-top:1.5px solid var(--ink);border-bottom:1.5px solid var(--ink);\n"
    "overflow-wrap:break-word}\n"
    "th,td{text-align:left;padding:.3em .9em;vertical-align:baseline}\n"
    "th{font-size:.93em;padding:.3em .97em;border-bottom:1px solid var(--ink);\n"
    "vertical-align:bottom}\n"
    "tr+tr{border-top:1px solid var(--faint)}\n"
    "td:first-child{overflow-wrap:anywhere;min-width:5em}\n"
    ".r{text-align:right}td.r{white-space:nowrap}\n"
    ".dense{font-size:.82em}.dense th,.dense td{padding:.3em .5em}\n"
    ".figures{display:grid;grid-template-columns:repeat(6,minmax(0,1fr));gap:22px 24px;\n"
    "margin:1em 0}figure{margin:0}\n"
    "figure svg{display:block;width:100%;height:auto;margin-bottom:.3em}\n"
    "figure .narrow{display:none}\n"
    ".key[role]{cursor:pointer;user-select:none}.key.off{opacity:.3}.series.off{display:none}\n"
    ".key:focus:not(:focus-visible){outline:0}\n"
    "#tip{position:fixed;pointer-events:none;white-space:pre-line;max-width:min(22em,90vw);\n"
    "background:var(--ink);color:#fff;font-size:12.5px;line-height:1.4;padding:.4em .7em;\n"
    "border-radius:4px}#tip b{display:block}\n"
    ".ring{fill:none;stroke:#000;stroke-width:1.3;pointer-events:none}\n";

static const char fit_style[] =
    "tr:has(.undetermined){color:#66717e}.undetermined{font-style:italic}\n"
    ".summed tbody tr:last-child{font-weight:bold;border-top:1px solid var(--ink)}\n"
    ".matrix{border:0;border-collapse:separate;border-spacing:2px}\n"
    ".matrix th{border:0;font-weight:normal;font-size:1em;vertical-align:baseline}\n"
    ".matrix td{width:4.2em}.matrix td,.matrix th{text-align:center;padding:.45em .2em}\n"
    ".equations{font:1.08em/1.5 var(--serif);margin:.7em 0 .7em 1.6em}\n"
    ".equations p{margin:.45em 0;padding-left:1.5em;text-indent:-1.5em}\n"
    ".equations i{font-size:1em}.remark{margin-left:1em;color:var(--soft)}\n"
    ".fraction{display:inline-flex;flex-direction:column;vertical-align:middle;\n"
    "text-align:center;text-indent:0;line-height:1.25;margin:0 .1em}\n"
    ".fraction span+span,.root{border-top:1px solid}\n";

/* Figures side by side stand on one line, however tall their legends and captions are. */
static const char wide_style[] =
    "@media (min-width:681px),print{\n"
    "figure{display:grid;grid-template-rows:subgrid;grid-row:span 2;gap:0}\n"
    "figure svg{align-self:end}\n"
    ".half{grid-column:span 3}.full{grid-column:span 6}.third{grid-column:span 2}\n"
    ".half:only-child{grid-area:auto/span 6;grid-template:auto/5fr 4fr;gap:24px}\n"
    ".half:only-child figcaption{align-self:end;margin-bottom:4em}\n"
    ".parameters table{width:100%;table-layout:fixed}\n"
    ".parameters td,.parameters th{padding:.3em .45em}.parameters th{width:11%}\n"
    ".parameters th:nth-child(2),.parameters th:nth-child(5){width:14%}\n"
    ".parameters th:nth-child(4),.parameters th:nth-child(6){width:25%}}\n";

static const char phone_style[] =
    "@media screen and (max-width:680.9px){\n"
    "body{padding:20px 12px 40px;font-size:15px}h1{font-size:1.6em}\n"
    ".figures{display:block}figure{margin:0 auto 1.4em;max-width:480px}.third{max-width:290px}\n"
    "figure .wide{display:none}figure .narrow{display:block}\n"
    "table{font-size:.86em}th,td{padding:.3em .45em}dl{gap:.2em 1em}.equations{margin-left:0}\n"
    ".cards,.cards tbody{display:block}.cards thead,.cards td:empty{display:none}\n"
    ".cards tr{display:flex;flex-wrap:wrap;align-items:baseline;gap:0 1.1em;padding:.45em 0}\n"
    ".cards td{padding:0;text-align:left;white-space:normal;overflow-wrap:anywhere}\n"
    ".cards td:first-child{flex-basis:100%;font-weight:bold}\n"
    "[data-label]::before{content:attr(data-label) ' ';color:var(--soft)}\n"
    ".parameters thead{display:block}.parameters th{border:0;padding:0}\n"
    ".parameters th+th,.parameters td:not(:nth-child(4))::before{display:none}\n"
    ".parameters tbody tr{display:grid;grid-template-columns:4.6em auto 1fr auto;gap:0 .4em}\n"
    ".parameters td:first-child{min-width:0;font-weight:normal}\n"
    ".parameters td:nth-child(2),.parameters td:nth-child(3){font-weight:bold}\n"
    ".parameters td:nth-child(5){grid-area:1/4}.parameters td:nth-child(4){grid-area:2/2/3/5}\n"
    ".parameters td:nth-child(6){grid-area:3/2/4/5;color:var(--soft)}}\n";

static const char print_style[] =
    "@page{margin:16mm 15mm}\n"
    "@media print{body{font-size:9.5pt;max-width:none;padding:0}a{color:inherit}\n"
    "nav,.files,#tip,.ring{display:none}.figures{gap:14px 18px}\n"
    ".table{overflow:visible}.dense{font-size:.72em}.parameters table{font-size:.87em}\n"
    "figure,tr,li,pre,dl,.equations,.matrix,.summed,.parameters table{break-inside:avoid}\n"
    "h2,h3,h4,p:has(+.figures,+pre,+.equations,+.summed),h3+p:has(+.note){break-after:avoid}}\n";

/* Names and values reach the tip as text nodes, never as markup. */
static const char script[] =
    "'use strict';\n"
    "(() => {\n"
    "const tip = document.body.appendChild(document.createElement('div'));\n"
    "const ring = document.createElementNS('http://www.w3.org/2000/svg', 'circle');\n"
    "const hide = () => { tip.hidden = true; ring.remove(); };\n"
    "tip.id = 'tip';\n"
    "ring.setAttribute('class', 'ring');\n"
    "ring.setAttribute('r', 5.5);\n"
    "hide();\n"
    "addEventListener('scroll', hide);\n"
    "function nearest(svg, at) {\n"
    "  let best = null, least = 18;\n"
    "  for (const series of svg.querySelectorAll('[data-tips]:not(.off)')) {\n"
    "    series.rows ||= series.dataset.tips.split(';').map(row => row.split(' '));\n"
    "    const handicap = 'line' in series.dataset ? 6 : 0;\n"
    "    for (const row of series.rows) {\n"
    "      const distance = Math.hypot(row[0] - at.x, row[1] - at.y) + handicap;\n"
    "      if (distance < least) { least = distance; best = {series, row}; }\n"
    "    }\n"
    "  }\n"
    "  return best;\n"
    "}\n"
    "function place(at) {\n"
    "  tip.hidden = false;\n"
    "  tip.style.left = 0;\n"
    "  const {width, height} = tip.getBoundingClientRect();\n"
    "  const left = at.x + width + 30 < innerWidth ? at.x + 12 : at.x - width - 12;\n"
    "  tip.style.left = Math.max(4, left) + 'px';\n"
    "  tip.style.top = (at.y > height + 16 ? at.y - height - 10 : at.y + 12) + 'px';\n"
    "}\n"
    "function hover(event) {\n"
    "  const svg = event.currentTarget, toScreen = svg.getScreenCTM();\n"
    "  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());\n"
    "  const found = !event.target.closest('.key') && nearest(svg, at);\n"
    "  if (!found) return hide();\n"
    "  const [label, ...fields] = found.series.dataset.fields.split('\\n');\n"
    "  const [x, y, ...values] = found.row, heading = document.createElement('b');\n"
    "  const lines = fields.map((f, i) => values[i] && f.replace('\\t', ` ${values[i]} `).trim());\n"
    "  heading.textContent = label;\n"
    "  tip.replaceChildren(heading, lines.filter(Boolean).join('\\n'));\n"
    "  ring.setAttribute('cx', x);\n"
    "  ring.setAttribute('cy', y);\n"
    "  svg.append(ring);\n"
    "  place(new DOMPoint(x, y).matrixTransform(toScreen));\n"
    "}\n"
    "function toggle(key) {\n"
    "  const off = !key.classList.contains('off'), same = `[data-key=\"${key.dataset.key}\"]`;\n"
    "  for (const part of key.closest('figure').querySelectorAll(same)) {\n"
    "    part.classList.toggle('off', off);\n"
    "    if (part.matches('.key')) part.setAttribute('aria-pressed', !off);\n"
    "  }\n"
    "}\n"
    "for (const svg of document.querySelectorAll('figure svg')) {\n"
    "  svg.querySelectorAll('.series title').forEach(title => title.remove());\n"
    "  svg.onpointermove = svg.onpointerdown = hover;\n"
    "  svg.onpointerleave = event => { if (event.pointerType !== 'touch') hide(); };\n"
    "}\n"
    "for (const key of document.querySelectorAll('.key')) {\n"
    "  key.setAttribute('role', 'button');\n"
    "  key.setAttribute('aria-pressed', true);\n"
    "  key.setAttribute('tabindex', 0);\n"
    "  key.onclick = () => toggle(key);\n"
    "  key.onkeydown = event => {\n"
    "    if (event.key === 'Enter' || event.key === ' ') { event.preventDefault(); toggle(key); }\n"
    "  };\n"
    "}\n"
    "})();\n";
/* clang-format on */

void ifit_add_page_style(ifit_text *text) {
  const char *const parts[] = {text_style, block_style, fit_style,
                               wide_style, phone_style, print_style};
  for (size_t i = 0; i < IFIT_COUNT(parts); i++)
    ifit_text_add(text, parts[i]);
}

void ifit_add_page_script(ifit_text *text) {
  ifit_text_add(text, script);
}
