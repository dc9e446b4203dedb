import { counted } from "../io/text.js";
import { rankTurns, renderOutput } from "../checker/reading/index.js";
import type { Claim, Turn } from "../record/index.js";
import { bothEnds } from "../terminal/index.js";

/** The last turns come first, then those that have most to do with the claim. Only so many are searched for those. */
const [LAST, RELATED, SEARCHED] = [4, 8, 500];
/** No turn takes more than this share of the room, and this share is kept for bare commands. */
const [ONE_TURN, COMMANDS] = [1 / 6, 1 / 4];
const BARE_COMMAND = 160;
const CUT = "\n[… cut …]\n";

export interface Room {
  characters: number;
  /** Applied to each text before it is cut. */
  clean?: (text: string) => Promise<string>;
}

function heading({ time, exit_code, status }: Turn, at: number): string {
  return `--- turn ${at + 1}, ${[time.slice(11, 19), exit_code !== undefined && `exit code ${exit_code}`, status].filter(Boolean).join(", ")}`;
}

/** Every line of the record starts with a mark of ours, so that none can pass for a heading. */
function marked(mark: string, text: string): string[] {
  return text === "" ? [] : [text.replace(/^/gm, `${mark} `)];
}

/** A window as text of about the room's size, oldest turn first. It says wherever something was left out. */
export async function windowText(
  claim: Claim,
  turns: readonly Turn[],
  room: Room,
): Promise<{ text: string; isWhole: boolean }> {
  const { characters, clean = async (text) => text } = room;
  const isWhole =
    turns.reduce((size, { command, output }) => size + command.length + output.length + 50, 0) <= characters;
  const places = new Map(turns.map((turn, at) => [turn, at]));
  const latest = turns.toReversed();
  const related = isWhole ? [] : rankTurns(claim.text, turns.slice(-SEARCHED)).map(({ turn }) => turn);
  const written = new Map<number, string>();
  let left = isWhole ? Infinity : characters;
  for (const turn of new Set([...latest.slice(0, LAST), ...related.slice(0, RELATED), ...latest])) {
    if (left <= 0) break;
    const at = places.get(turn) ?? 0;
    const most = isWhole ? Infinity : Math.floor(characters * ONE_TURN);
    const command = await clean(turn.command);
    const output =
      left > characters * COMMANDS ? bothEnds(await clean(renderOutput(turn.output).join("\n")), most, CUT) : undefined;
    const body =
      output === undefined
        ? [...marked("$", command.replace(/\s+/g, " ").slice(0, BARE_COMMAND)), "[… output left out …]"]
        : [...marked("$", bothEnds(command, most, CUT)), ...marked("|", output)];
    const text = [heading(turn, at), ...body].join("\n");
    written.set(at, text);
    left -= text.length;
  }
  const kept = [...written].sort(([a], [b]) => a - b);
  const parts = kept.flatMap(([at, text], index) => {
    const gap = at - (kept[index - 1]?.[0] ?? -1) - 1;
    return gap > 0 ? [`--- ${counted(gap, "turn")} left out`, text] : [text];
  });
  return { text: parts.join("\n") || "The agent ran nothing in the 24 hours before.", isWhole };
}
