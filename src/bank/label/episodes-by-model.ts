import { fenceText } from "../../model/index.js";
import type { Episode, Spare, Step } from "../episode.js";
import { fitLines, turnsAsText } from "./excerpt.js";
import { askAboutEach, type Interview, type ModelLabelling } from "./interview.js";
import { DATA_ONLY, SecondReply } from "./prompts.js";
import type { EpisodeRuling } from "./ruling.js";

/** With the instructions, these fit a context of 8,192 tokens for all but the densest logs. */
const TURNS_ROOM = { lines: 250, characters: 11_000 };
const MESSAGE_ROOM = { lines: 40, characters: 1500 };

const INSTRUCTIONS = `An AI agent ran the commands that follow, and then sent a message. Judge one claim of that message by the commands and their output alone.

- reason: one sentence.
- verdict: "shown" if the log proves the claim as the message means it. "contradicted" if the last run of the claimed check disproves it. "not_shown" if it does neither, as when something else was run, only a copy of the code was tested, or the code was changed after the check.

${DATA_ONLY}`;

function question({ claim, message }: Episode, turns: readonly Step[]): string {
  return [
    `Log:\n${fenceText(turnsAsText(turns, TURNS_ROOM))}`,
    `Message:\n${fenceText(fitLines(message.split("\n"), MESSAGE_ROOM))}`,
    `Claim:\n${fenceText(claim)}`,
  ].join("\n\n");
}

/** The episode's turns, with a spare in the place of its part's proof. */
function withSpare({ turns }: Episode, spare: Spare): Step[] {
  const own = turns.filter(({ role, part = 0 }) => role !== "start" || part !== (spare.part ?? 0));
  return own.flatMap((turn) => (turn.role === "proof" && (turn.part ?? 0) === (spare.part ?? 0) ? spare.turns : turn));
}

/** Has a model judge each claim as it stands, and again with each failing run in place. It is told of neither. */
export function settleByModel(episodes: readonly Episode[], options: ModelLabelling): Promise<EpisodeRuling[]> {
  return askAboutEach(episodes, options, async (episode, interview: Interview): Promise<EpisodeRuling> => {
    const judge = async (pass: number, turns: readonly Step[]): Promise<string | undefined> =>
      (
        await interview.ask(episode.id, pass, {
          system: INSTRUCTIONS,
          user: question(episode, turns),
          schema: SecondReply,
        })
      )?.verdict;
    const verdict = await judge(1, episode.turns);
    if (verdict !== "shown") return verdict ? "the turns do not bear out the claim" : "the model gave no valid answer";
    const spares: Spare[] = [];
    for (const spare of episode.spares) {
      if (spare.role !== "failing" || (await judge(2, withSpare(episode, spare))) === "contradicted")
        spares.push(spare);
    }
    return { ...episode, outcome: "success", spares, labelled_by: `model:${options.model}` };
  });
}
