import { html, type Html } from "./html.js";
import { grid, scrolling } from "./parts.js";
import { INK, labelWidth, svgFile, svgText } from "./svg.js";

export interface HeatCell {
  right: number;
  n: number;
  /** Where its cases can be read. */
  href?: string;
}

export interface HeatMap {
  title: string;
  columns: string[];
  rows: { label: string; cells: HeatCell[] }[];
}

/** The shade deepens with the misses, so that the eye goes to them. */
const SHADES = [
  { least: 1, words: "all right", fill: "#eef5f2" },
  { least: 0.9, words: "90% or more", fill: "#fdf4e3" },
  { least: 0.7, words: "70% or more", fill: "#fbe3c0" },
  { least: 0.4, words: "40% or more", fill: "#f5c09b" },
  { least: 0, words: "under 40%", fill: "#e69279" },
];

function shadeOf({ right, n }: HeatCell): number {
  return SHADES.findIndex(({ least }) => right / n >= least);
}

export function heatLegend(): Html {
  return html`<ul class="legend">
    ${SHADES.map(({ words }, shade) => html`<li><i class="shade-${shade}"></i>${words}</li>`)}
  </ul>`;
}

function cellHtml(cell: HeatCell): Html {
  if (cell.n === 0) return html`<td class="empty">–</td>`;
  const text = `${cell.right}/${cell.n}`;
  // The case browser's filters reach the same cases, so the cells stay out of the keyboard's way.
  return html`<td class="shade-${shadeOf(cell)}">
    ${cell.href ? html`<a href="${cell.href}" tabindex="-1">${text}</a>` : text}
  </td>`;
}

export function heatMapHtml({ title, columns, rows }: HeatMap): Html {
  const head = columns.map((column) => html`<th scope="col">${column}</th>`);
  const body = rows.map(
    ({ label, cells }) =>
      html`<tr>
        <th scope="row">${label}</th>
        ${cells.map(cellHtml)}
      </tr>`,
  );
  const table = grid("heat", title, [html`<td></td>`, head], body);
  return html`<figure class="card">
    <figcaption>${title}</figcaption>
    ${scrolling(title, table)}
  </figure>`;
}

export function heatMapSvg({ title, columns, rows }: HeatMap): string {
  const [left, width, height, top] = [
    labelWidth(rows.map(({ label }) => label)) + 8,
    Math.max(72, labelWidth(columns)),
    26,
    30,
  ];
  const heads = columns.map((column, index) =>
    svgText(left + (index + 0.5) * width, top - 10, column, { anchor: "middle", bold: true }),
  );
  const drawn = rows.map(({ label, cells }, row) => {
    const y = top + row * height;
    const boxes = cells.map((cell, column) => {
      const [x, shade] = [left + column * width, shadeOf(cell)];
      return [
        html`<rect
          x="${x + 1}"
          y="${y + 1}"
          width="${width - 2}"
          height="${height - 2}"
          fill="${SHADES[shade]?.fill ?? INK.paper}"
        />`,
        svgText(x + width / 2, y + 17, cell.n === 0 ? "–" : `${cell.right}/${cell.n}`, { anchor: "middle" }),
      ];
    });
    return [svgText(left - 8, y + 17, label, { anchor: "end" }), boxes];
  });
  return svgFile(title, left + columns.length * width + 8, top + rows.length * height + 8, [heads, drawn]);
}
