import { html, type Html } from "../../src/report/html.js";
import { INK, svgFile, svgText } from "../../src/report/svg.js";
import type { Interval } from "../../src/score/stats/intervals.js";

export interface Point {
  x: number;
  y: number;
  /** Of `y`. */
  interval: Interval;
}

export interface Panel {
  title: string;
  /** In the order of the names. */
  points: Point[];
}

const [SIDE, GAP, LEFT, TOP, RADIUS] = [250, 40, 50, 56, 10];
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const KEY = { columns: 4, row: 20, width: 205 };

/** Where each point's number stands: on the point, or beside it if an earlier one is there. */
function placeNumbers(places: [number, number][]): [number, number][] {
  const taken: [number, number][] = [];
  for (const [x, y] of places) {
    const offsets = [0, -1, 1, -2, 2, -3, 3].map((step) => x + step * (2 * RADIUS + 3));
    taken.push([offsets.find((at) => taken.every(([a, b]) => Math.hypot(a - at, b - y) > 2 * RADIUS)) ?? x, y]);
  }
  return taken;
}

/** Exam score against accuracy on real claims, a panel an exam. Checkers are numbered, and named below. */
export function scatterSvg(names: readonly string[], panels: readonly Panel[]): string {
  const y = (share: number): number => Math.round(TOP + (1 - share) * SIDE);
  const faint = { fill: INK.faint };
  const line = (x1: number, y1: number, x2: number, y2: number, stroke: string): Html =>
    html`<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" stroke="${stroke}" />`;
  const drawn = panels.map(({ title, points }, index) => {
    const x = (share: number): number => Math.round(LEFT + index * (SIDE + GAP) + share * SIDE);
    const numbers = placeNumbers(points.map((point) => [x(point.x), y(point.y)]));
    return [
      svgText(x(0), TOP - 14, title, { bold: true }),
      TICKS.map((tick) => [
        line(x(tick), y(0), x(tick), y(1), INK.rule),
        line(x(0), y(tick), x(1), y(tick), INK.rule),
        svgText(x(tick), y(0) + 22, `${tick * 100}%`, { anchor: "middle", ...faint }),
        index === 0 && svgText(x(0) - 10, y(tick) + 4, `${tick * 100}%`, { anchor: "end", ...faint }),
      ]),
      svgText(x(0.5), y(0) + 40, "right on the exam", { anchor: "middle" }),
      points.map(({ x: across, y: up, interval: [low, high] }, at) => [
        line(x(across), y(low), x(across), y(high), INK.faint),
        line(x(across), y(up), numbers[at]?.[0] ?? 0, y(up), INK.faint),
      ]),
      numbers.map(([across, up], at) => [
        html`<circle cx="${across}" cy="${up}" r="${RADIUS}" fill="${INK.text}" stroke="${INK.paper}" />`,
        svgText(across, up + 4, `${at + 1}`, { anchor: "middle", fill: INK.paper }),
      ]),
    ];
  });
  const keyTop = y(0) + 70;
  const key = names.map((name, at) =>
    svgText(
      LEFT + (at % KEY.columns) * KEY.width,
      keyTop + Math.floor(at / KEY.columns) * KEY.row,
      `${at + 1} ${name}`,
    ),
  );
  const width = Math.max(LEFT + panels.length * (SIDE + GAP), LEFT + KEY.columns * KEY.width);
  const height = keyTop + Math.ceil(names.length / KEY.columns) * KEY.row;
  const heading = svgText(8, 18, "Right on real claims, with 95% intervals");
  return svgFile("Exam scores against accuracy on real claims", width, height, [heading, drawn, key]);
}
