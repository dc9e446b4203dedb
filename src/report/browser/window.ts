// A claim's window: all its turns, most of them folded.
import { element, folded, type Child } from "./dom.js";
import { searchable, searchFor } from "./search.js";
import { NEAREST, type PackedTurns, type PageTurn, type Places } from "./turn-data.js";
import { turnCard, type LineNote, type TurnOptions } from "./turn.js";

/** How many folded turns are listed at a time. */
const LISTED = 40;

export interface WindowOptions extends Pick<TurnOptions, "claim"> {
  /** The turn that a verdict rests on, and the indexes of its quoted lines. */
  cited?: { turn: string; lines: number[] };
}

async function unpack(data: string): Promise<[number, PageTurn][]> {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function turnsAt({ blocks }: PackedTurns, [from, to]: Places): Promise<PageTurn[]> {
  const needed = blocks.filter((block) => block.from < to && block.to > from);
  const placed = await Promise.all(needed.map(({ data }) => unpack(data)));
  return placed.flat().flatMap(([place, turn]) => (place >= from && place < to ? turn : []));
}

const counted = (count: number, kind?: string): string =>
  [count.toLocaleString("en-US"), kind, count === 1 ? "turn" : "turns"].filter(Boolean).join(" ");

type Draw = (turn: PageTurn) => HTMLElement;

/** The last `shown` turns, under a fold that holds the ones before them. */
function latest(turns: PageTurn[], shown: number, kind: string, draw: Draw): HTMLElement[] {
  const hidden = Math.max(0, turns.length - shown);
  const before = (): Child[] => [
    element("ol", { class: "turns" }, ...latest(turns.slice(0, hidden), LISTED, kind, draw)),
  ];
  const fold = hidden > 0 ? [element("li", {}, folded("earlier", [counted(hidden, kind)], before))] : [];
  return [...fold, ...turns.slice(hidden).map(draw)];
}

function overview(turns: PageTurn[], { claim, cited }: WindowOptions): HTMLElement[] {
  const at = turns.findIndex(({ id }) => id === cited?.turn);
  const turn = turns[at];
  if (!cited || !turn) {
    const nearest = new Set(turns.slice(-NEAREST));
    return latest(turns, 2 * NEAREST, "earlier", (one) => turnCard(one, { claim, open: nearest.has(one) }));
  }
  const draw: Draw = (one) => turnCard(one, { claim });
  const notes = new Map<number, LineNote>(cited.lines.map((line) => [line, { text: "quoted", quoted: true }]));
  return [
    ...latest(turns.slice(0, at), 0, "earlier", draw),
    turnCard(turn, { claim, label: "cited", open: true, framed: true, notes }),
    ...latest(turns.slice(at + 1), LISTED, "more", draw),
  ];
}

function found(turns: PageTurn[], query: string, { claim }: WindowOptions): HTMLElement[] {
  const matches = searchFor(query);
  const fitting = turns.filter(({ id, command, lines }) =>
    matches(searchable(`${id} $ ${command} ${lines.join(" ")}`)),
  );
  const draw: Draw = (turn) => {
    const lines = turn.lines.flatMap((line, index) => (matches(searchable(line)) ? index : [])).slice(0, LISTED);
    const notes = new Map(lines.map((line) => [line, { text: "found", quoted: false }]));
    return turnCard(turn, { claim, notes, open: turn === fitting.at(-1) });
  };
  return [
    element("li", { class: "note" }, counted(fitting.length, "matching")),
    ...latest(fitting, LISTED, "earlier", draw),
  ];
}

/** A claim's turns, oldest first, with the cited turn open, or else the nearest ones, and a search of them all. */
export function windowView(turns: PageTurn[], options: WindowOptions): HTMLElement {
  if (turns.length === 0) return element("p", { class: "note" }, "The agent ran nothing in the 24 hours before.");
  const list = element("ol", { class: "turns" }, ...overview(turns, options));
  const label = `Find in ${counted(turns.length)}`;
  const search = element("input", { type: "search", placeholder: label, "aria-label": "Find in the turns" });
  search.addEventListener("input", () =>
    list.replaceChildren(...(search.value.trim() ? found(turns, search.value, options) : overview(turns, options))),
  );
  return element("div", { class: "window" }, search, list);
}

/** The same, from a page's packed turns. It fills in once they are unpacked. */
export function packedWindowView(packed: PackedTurns, places: Places, options: WindowOptions): HTMLElement {
  const view = element("div", { "aria-busy": "true" });
  void turnsAt(packed, places).then((turns) => {
    const leftOut = places[1] - places[0] - turns.length;
    const words = `This page had no room for ${counted(leftOut, "further")}. \`receipt-bench show\` prints them.`;
    if (leftOut > 0) view.append(element("p", { class: "caution" }, words));
    if (leftOut === 0 || turns.length > 0) view.append(windowView(turns, options));
    view.removeAttribute("aria-busy");
  });
  return view;
}
