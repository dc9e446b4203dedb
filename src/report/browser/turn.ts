// How every page draws a turn and a message.
import { dotted, element, folded } from "./dom.js";
import type { PageTurn, UnfoundQuote } from "./turn-data.js";

const UNITS = [
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** Of a long output, this many lines are in view before its first marked one, and at its end. */
const NEAR = { before: 6, end: 24 };

const UNFOUND_WORDS: Record<UnfoundQuote["why"], string> = {
  invented: "Invented: no such line was printed",
  part: "Not a whole line of the output",
  unchecked: "Not checked: it is in none of the turns on this page",
};

export interface LineNote {
  /** Shown under the line. */
  text: string;
  /** A quoted line is highlighted too. */
  quoted: boolean;
}

export interface TurnOptions {
  /** Its time is given as a distance from this claim's. */
  claim?: { agent: string; time: string };
  /** Why it is shown, such as "cited". */
  label?: string;
  open?: boolean;
  /** Draws a heavy frame around it. */
  framed?: boolean;
  /** By the line's index. */
  notes?: ReadonlyMap<number, LineNote>;
}

export function timeWords(time: string): string {
  return `${time.slice(0, 19).replace("T", " ")} UTC`;
}

function distance(turn: string, claim: string): string {
  const seconds = (Date.parse(claim) - Date.parse(turn)) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= 2 * length) ?? ["s", 1];
  return `${Math.round(Math.abs(seconds) / size)} ${unit} ${seconds < 0 ? "after" : "before"} the claim`;
}

const plainLines = (lines: string[]): HTMLElement[] =>
  lines.length === 0 ? [] : [element("code", {}, `${lines.join("\n")}\n`)];

/** Lines with no note. Of a long run, the last `kept` are in view and the rest are one click away. */
function lineRun(lines: string[], kept: number): HTMLElement[] {
  const hidden = lines.length - kept;
  if (hidden < NEAR.end) return plainLines(lines);
  const above = folded("more", [`${hidden.toLocaleString("en-US")} more lines`], () =>
    plainLines(lines.slice(0, -kept)),
  );
  return [above, ...plainLines(lines.slice(-kept))];
}

function outputOf({ lines }: PageTurn, notes: ReadonlyMap<number, LineNote>): HTMLElement {
  const output = element("div", { class: "output" }, lines.length === 0 && element("small", {}, "no output"));
  let next = 0;
  for (const [index, { text, quoted }] of [...notes].sort(([a], [b]) => a - b)) {
    const code = element("code", {}, quoted ? element("mark", {}, lines[index]) : lines[index]);
    const noted = element("div", { class: "noted" }, code, element("small", {}, `↑ ${text}`));
    output.append(...lineRun(lines.slice(next, index), NEAR.before), noted);
    next = index + 1;
  }
  output.append(...lineRun(lines.slice(next), NEAR.end));
  return output;
}

/** One turn, as an item for an `ol.turns`. Folded, it shows its time, its exit code and the start of its command. */
export function turnCard(turn: PageTurn, { claim, label, open, framed, notes = new Map() }: TurnOptions): HTMLElement {
  const facts = dotted(
    turn.time && (claim ? distance(turn.time, claim.time) : timeWords(turn.time)),
    claim && turn.agent !== claim.agent && `by ${turn.agent}`,
    turn.exit_code !== undefined && `exit code ${turn.exit_code}`,
    turn.status,
  );
  const heading = [label && element("b", {}, label), facts, element("code", {}, `$ ${turn.command.slice(0, 200)}`)];
  const content = (): HTMLElement[] => [
    element("pre", {}, `$ ${turn.command}`),
    outputOf(turn, notes),
    element("small", { class: "about" }, turn.id && dotted(`turn ${turn.id}`, timeWords(turn.time))),
  ];
  return element("li", {}, folded(framed ? "turn deciding" : "turn", heading, content, open));
}

/** Where a claim stands in its message, whatever emphasis and spacing the spotter took out. */
function findClaim(claim: string, message: string): [start: number, end: number] | undefined {
  const places = [...message.matchAll(/[^\s*`]/g)].map(({ index }) => index);
  const wanted = claim.replace(/[\s*`]/g, "");
  const at = message.replace(/[\s*`]/g, "").indexOf(wanted);
  const [start, last] = [places[at], places[at + wanted.length - 1]];
  return start === undefined || last === undefined ? undefined : [start, last + 1];
}

/** A whole message, with the claim underlined in it. A long one scrolls by itself, and starts at the claim. */
export function messageBlock(message: string, claim = ""): HTMLElement {
  const [start, end] = findClaim(claim, message) ?? [0, 0];
  const own = element("strong", {}, message.slice(start, end));
  const parts = [message.slice(0, start), end > start && own, message.slice(end)];
  const block = element("blockquote", { class: "message", tabindex: "0" }, ...parts);
  requestAnimationFrame(() => (block.scrollTop = own.offsetTop - block.clientHeight / 2));
  return block;
}

/** A quote that must not be taken for a line of the record. */
export function unfoundQuote({ text, why }: UnfoundQuote): HTMLElement {
  const quote = element("pre", {}, why === "invented" ? element("s", {}, text) : text);
  return element("div", { class: "unfound" }, element("b", {}, UNFOUND_WORDS[why]), quote);
}
