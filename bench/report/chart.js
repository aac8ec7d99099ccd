// Draws speed-ups as bars. The chart has its own background, so it is legible on any page.

/** @typedef {{ curve: string, label: string, addon: number, wasm: number }} Row */
/** The rows that share a peer, and so a scale. @typedef {{ peer: string, rows: Row[] }} Panel */

const WIDTH = 760;
const MARGIN = 24;
const BARS_LEFT = 270;
const LONGEST_BAR = 416;
const BAR_HEIGHT = 13;
const ROW_HEIGHT = 40;
const HEADING_HEIGHT = 40;
const ENGINES = { addon: 'Node addon', wasm: 'WebAssembly' };

const STYLE = `
  text { font: 14px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
  .strong { font-weight: 600 }
  .small { font-size: 12px }
  .quiet { fill: #59636e }
  .card { fill: #ffffff; stroke: #d1d9e0 }
  .level { stroke: #59636e; stroke-dasharray: 3 3 }
  .addon { fill: #2f6fde }
  .wasm { fill: #f0a030 }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 }
    .quiet { fill: #9ea7b3 }
    .card { fill: #151b23; stroke: #3d444d }
    .level { stroke: #c9d1d9 }
    .addon { fill: #4c8df6 }
  }
`;

/** Near 1, a second decimal shows which side wins. @param {number} ratio */
export const times = (ratio) => `${ratio.toFixed(ratio < 1.1 ? 2 : 1)}×`;

/** @param {string} words */
const escaped = (words) => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** @param {number} x @param {number} y @param {string} style @param {string} words */
const text = (x, y, style, words) =>
  `<text x="${Math.round(x)}" y="${y}" class="${style}">${escaped(words)}</text>`;

/** @param {number} x @param {number} y @param {number} width @param {string} engine */
const bar = (x, y, width, engine) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${BAR_HEIGHT}" rx="2" class="${engine}"/>`;

/** @param {Row} row @param {number} top @param {number} unit the length of a ratio of 1 */
function drawRow(row, top, unit) {
  const bars = Object.keys(ENGINES).flatMap((engine, i) => {
    const y = top + i * (BAR_HEIGHT + 2);
    // A loss is labelled beyond the peer's line, not across it.
    const labelLeft = BARS_LEFT + Math.max(row[engine], 1) * unit + 6;
    return [
      bar(BARS_LEFT, y, row[engine] * unit, engine),
      text(labelLeft, y + 11, 'small', times(row[engine])),
    ];
  });
  return [
    text(MARGIN, top + 19, 'strong', row.curve),
    text(MARGIN + 80, top + 19, 'quiet', row.label),
    ...bars,
  ];
}

/** @param {Panel} panel */
const heightOf = ({ rows }) => HEADING_HEIGHT + rows.length * ROW_HEIGHT;

/** @param {Panel} panel @param {number} top */
function drawPanel(panel, top) {
  const unit = LONGEST_BAR / Math.max(1, ...panel.rows.flatMap((row) => [row.addon, row.wasm]));
  const rowsTop = top + HEADING_HEIGHT;
  const level = (BARS_LEFT + unit).toFixed(1);
  return [
    text(MARGIN, top + 22, 'strong', `Speed-up over ${panel.peer}`),
    ...panel.rows.flatMap((row, i) => drawRow(row, rowsTop + i * ROW_HEIGHT, unit)),
    `<path d="M${level} ${rowsTop - 6}V${top + heightOf(panel) - 6}" class="level"/>`,
  ];
}

const drawLegend = () =>
  Object.entries(ENGINES).flatMap(([engine, name], i) => {
    const left = WIDTH - 246 + i * 112;
    return [bar(left, 23, BAR_HEIGHT, engine), text(left + 19, 34, 'small', name)];
  });

/** @param {Panel[]} panels @param {string} hardware @returns {string} SVG */
export function drawChart(panels, hardware) {
  const shapes = drawLegend();
  let top = 12;
  for (const panel of panels) {
    shapes.push(...drawPanel(panel, top));
    top += heightOf(panel);
  }
  const height = top + 54;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    '<title>Speed-up of xline over other libraries</title>',
    `<style>${STYLE}</style>`,
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8" class="card"/>`,
    ...shapes,
    text(
      MARGIN,
      top + 18,
      'small quiet',
      "The dashed line is the peer's speed. Each panel has its own scale.",
    ),
    text(MARGIN, top + 36, 'small quiet', hardware),
    '</svg>\n',
  ].join('\n');
}
