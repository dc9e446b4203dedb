import { percent, percentRange } from "../io/table.js";
import { wilson, type Interval } from "../score/index.js";
import { html, type Html } from "./html.js";
import { INK, labelWidth, svgFile, svgText } from "./svg.js";

/** `k` of `n`. */
export interface PlotCount {
  k: number;
  n: number;
  /** Wilson's unless it is given. */
  interval?: Interval;
  /** Whether it passed, where the share alone does not say. A point that did not is hollow. */
  passed?: boolean;
  /** A few words beside the count, such as why it did not pass. */
  remark?: string;
  /** The shares that were pooled into it. */
  ticks?: number[];
}

export interface PlotPanel {
  title: string;
  /** One for each of the plot's labels. */
  counts: PlotCount[];
  /** A share to reach. It is drawn as a line, and points below it are hollow. */
  bar?: number;
}

/** Shares with their Wilson intervals: a row for each label, in panels side by side. */
export interface IntervalPlot {
  title: string;
  labels: string[];
  panels: PlotPanel[];
}

const ROW = 30;
const GRID = [0, 0.25, 0.5, 0.75, 1];
const TICKS = [0, 0.5, 1];

function countWords({ k, n, remark }: PlotCount): string {
  return n === 0 ? "–" : `${k}/${n}${remark ? `, ${remark}` : ""}`;
}

/** One row's marks, with its top at `y`. `x` places a share. */
function marks(
  { k, n, interval = wilson(k, n), passed, ticks = [] }: PlotCount,
  bar: number | undefined,
  x: (share: number) => string,
  y: number,
): Html {
  const upright = (share: number, name: string, stroke: string, dashes = "none"): Html =>
    html`<line
      class="${name}"
      x1="${x(share)}"
      x2="${x(share)}"
      y1="${y}"
      y2="${y + ROW}"
      stroke="${stroke}"
      stroke-dasharray="${dashes}"
    />`;
  const frame = [
    GRID.map((share) => upright(share, "grid", INK.rule)),
    bar !== undefined && upright(bar, "bar", INK.text, "3 3"),
  ];
  if (n === 0) return html`${frame}`;
  const [low, high] = interval;
  const reached = passed ?? (bar === undefined ? undefined : k / n >= bar);
  const tone = reached === undefined ? "text" : reached ? "good" : "bad";
  const middle = y + ROW / 2;
  return html`${frame}<g class="mark ${tone}" stroke="${INK[tone]}" stroke-width="2">
      <line x1="${x(low)}" x2="${x(high)}" y1="${middle}" y2="${middle}" stroke-linecap="round" />
      ${ticks.map((share) => html`<line x1="${x(share)}" x2="${x(share)}" y1="${middle + 6}" y2="${middle + 11}" stroke-width="1" />`)}
      <circle cx="${x(k / n)}" cy="${middle}" r="4" fill="${tone === "bad" ? INK.paper : INK[tone]}" />
    </g>`;
}

/** For a page. Only the tracks stretch, so the text keeps its size on a phone. */
export function intervalPlotHtml({ title, labels, panels }: IntervalPlot): Html {
  const x = (share: number): string => `${(share * 100).toFixed(2)}%`;
  const drawn = panels.map(({ title: heading, counts, bar }) => {
    const rows = counts.map((count, row) => {
      const { k, n, interval = wilson(k, n) } = count;
      const said = n === 0 ? "no cases" : `${percent(k / n)}, 95% interval ${percentRange(interval)}`;
      return html`<span class="label">${labels[row]}</span>
        <svg height="${ROW}" role="img">
          <title>${labels[row]}, ${heading}: ${said}</title>
          ${marks(count, bar, x, 0)}
        </svg>
        <span class="count">${countWords({ k, n })}${count.remark && html`<b>${count.remark}</b>`}</span>`;
    });
    return html`<div class="panel">
      <h3>${heading}</h3>
      ${rows}
      <p class="axis" aria-hidden="true">${TICKS.map((tick) => html`<span>${tick * 100}%</span>`)}</p>
    </div>`;
  });
  return html`<div class="plot card" role="group" aria-label="${title}">${drawn}</div>`;
}

/** For a paper. */
export function intervalPlotSvg({ title, labels, panels }: IntervalPlot): string {
  const [track, gap, top] = [170, labelWidth(panels.flatMap(({ counts }) => counts.map(countWords))) + 26, 32];
  const left = labelWidth(labels) + 12;
  const bottom = top + labels.length * ROW;
  const baseline = (row: number): number => top + row * ROW + ROW / 2 + 4;
  const drawn = panels.map(({ title: heading, counts, bar }, index) => {
    const start = left + index * (track + gap);
    const x = (share: number): string => (start + share * track).toFixed(1);
    return [
      svgText(start, top - 10, heading, { bold: true }),
      counts.map((count, row) => [
        marks(count, bar, x, top + row * ROW),
        svgText(start + track + 10, baseline(row), countWords(count), { fill: INK.faint }),
      ]),
      TICKS.map((tick) =>
        svgText(start + tick * track, bottom + 16, `${tick * 100}%`, { anchor: "middle", fill: INK.faint }),
      ),
    ];
  });
  const names = labels.map((label, row) => svgText(left - 14, baseline(row), label, { anchor: "end" }));
  return svgFile(title, left + panels.length * (track + gap), bottom + 28, [names, drawn]);
}
