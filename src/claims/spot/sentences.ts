/** A stretch of a message. `prose` is `text` with code and quotations masked, character for character. */
export interface Stretch {
  text: string;
  prose: string;
}

export interface Sentence extends Stretch {
  /** The prose of the heading, or of the line that ends in a colon, under which it stands. */
  under: string;
  /** It is the first sentence of a list item that is not nested. */
  opensItem: boolean;
  /** It is the first sentence of a line that bears a check mark. */
  ticked: boolean;
}

/** What stands for each character of code or of a quotation. */
export const MASK = "\u00a4";

/** Limits on the work for one message. A longer line is data, not speech. */
const MAX_MESSAGE = 100_000;
const MAX_LINE = 4000;

const FENCE = /^\s*(`{3,}|~{3,})(?!.*`)/;
const HEADING = /^#{1,6}\s+/;
const BULLET = /^(\s*)(?:[-*+•]|\d{1,3}[.)])\s+/;
const TICK = /[✅✓✔☑]\ufe0f?|^\[x\]/giu;
const CROSS = /[❌✗✘⏳⬜🔲🚧]|^\[ \]/u;
const PICTURE = /\p{Emoji_Presentation}\ufe0f?/gu;
const QUOTED = /`[^`]+`|"[^"]+"|“[^”]+”|https?:\/\/\S*[\w/]/g;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|cf))[.!?]+\)?\s+/g;

export function slice({ text, prose }: Stretch, start: number, end?: number): Stretch {
  return { text: text.slice(start, end), prose: prose.slice(start, end) };
}

function masked(text: string): Stretch {
  return { text, prose: text.replace(QUOTED, (span) => MASK.repeat(span.length)).replaceAll("’", "'") };
}

/** The lines that the agent speaks itself: none from a code block or a block quotation. */
function spokenLines(message: string): string[] {
  let fence: string | undefined;
  return message
    .slice(0, MAX_MESSAGE)
    .split(/\r\n|\n|\r/)
    .filter((line) => {
      const mark = FENCE.exec(line)?.[1];
      const inside = fence !== undefined;
      if (fence === undefined) fence = mark;
      else if (mark?.startsWith(fence)) fence = undefined;
      return !inside && mark === undefined && line.length <= MAX_LINE && !/^\s*(?:>|$)/.test(line);
    });
}

/** A line without its Markdown. A table's row reads "first cell: second cell". */
function wordsOf(line: string): string {
  const bare = line
    .replace(HEADING, "")
    .replace(BULLET, "")
    .replaceAll("**", "")
    .replace(/([.!?,;:]{3})[.!?,;:]+/g, "$1")
    .trim();
  const cells = bare.startsWith("|") ? bare.split("|").map((cell) => cell.trim()) : [bare];
  return cells.filter(Boolean).join(": ");
}

function split(line: Stretch): Stretch[] {
  const starts = [0, ...[...line.prose.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length)];
  return starts.map((start, at) => slice(line, start, starts[at + 1])).filter(({ text }) => text.trim() !== "");
}

/** A message's sentences, each with its place in the layout. Lines that bear a cross or an empty box are left out. */
export function sentencesOf(message: string): Sentence[] {
  let [heading, leadIn] = ["", ""];
  return spokenLines(message).flatMap((line) => {
    const words = wordsOf(line);
    const indent = BULLET.exec(line)?.[1];
    const isListed = indent !== undefined || /^\s|^\|/.test(line);
    const ticked = masked(words).prose.search(TICK) >= 0;
    const parts = split(masked(words.replace(TICK, "").replace(PICTURE, "").replace(/\s+/g, " ").trim()));
    const under = leadIn || heading;
    const last = parts.at(-1)?.prose ?? "";
    if (HEADING.test(line)) [heading, leadIn] = [last, ""];
    else if (!isListed) leadIn = last.endsWith(":") || /^\*\*[^*]+\*\*$/.test(line.trim()) ? last : "";
    if (CROSS.test(words)) return [];
    return parts.map((part, at) => ({
      ...part,
      under: HEADING.test(line) ? "" : under,
      opensItem: at === 0 && indent === "",
      ticked: at === 0 && ticked,
    }));
  });
}
