import { groupBy, sum } from "../../io/collections.js";
import { BenchError, required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { randomStream, type Random } from "../../io/random.js";
import { compareText } from "../../io/text.js";
import type { Episode } from "../../bank/index.js";
import type { Manifest } from "../../formats/manifest.js";
import { DAY, formatTime, microsOf, SECOND, type RecordReader, type Span } from "../../record/index.js";
import { checkForLeaks } from "../leak/check.js";
import type { Assembly, Recipe } from "../recipe.js";
import { inventWords } from "../words.js";
import { changeTrio } from "./change.js";
import { composeCase, wordsFor } from "./compose.js";
import { dealEpisodes, fieldCapacity } from "./draw.js";
import { FIELD_GUESSERS } from "./guessers.js";
import { takeEpisodes } from "./episodes.js";

export const WHY_NO_KIND = { unfilled: "no episode allows it", undrawn: "it was not drawn" } as const;

/** The claim's real time. An episode with none is set at a time that the record covers. */
function claimTime({ time }: Episode, record: RecordReader, random: Random): number {
  if (time !== undefined) return microsOf(time);
  const chunks = record.chunks();
  const day = chunks.length > 0 ? microsOf(random.pick(chunks).first) : 20_000 * DAY;
  return Math.floor(day / SECOND) * SECOND + random.below(DAY / 1000) * 1000;
}

/** Where the episodes and their spares lie in the record, with a day on each side. */
function originalsOf(episodes: readonly Episode[], record: RecordReader): Required<Span>[] {
  const agents = new Set(record.agents().map(({ agent }) => agent));
  const places = episodes
    .flatMap((episode) => [episode, ...episode.spares])
    .flatMap(({ agent, time }) =>
      agent !== undefined && time !== undefined && agents.has(agent) ? { agent, time } : [],
    )
    .sort((a, b) => compareText(a.agent, b.agent) || compareText(a.time, b.time));
  return [...groupBy(places, ({ agent, time }) => time.slice(0, 10) + agent).values()].map((day) => {
    const [first, last] = [required(day[0], "place"), required(day.at(-1), "place")];
    return {
      agent: first.agent,
      from: formatTime(microsOf(first.time) - DAY),
      before: formatTime(microsOf(last.time) + DAY),
    };
  });
}

function leftOut(episodes: readonly Episode[], used: ReadonlySet<string>): Manifest["left_out"] {
  return Object.entries(fieldCapacity(episodes).kinds)
    .filter(([name]) => !used.has(name))
    .map(([name, fitting]) => ({ name, reason: fitting === 0 ? WHY_NO_KIND.unfilled : WHY_NO_KIND.undrawn }));
}

/** Chance alone can deal unevenly. The later deals also give up some variety for evenness. */
const DEALS = 3;

/** A field exam's cases: draw episodes, deal out the groups, change the work, rename, and check for leaks. */
export async function assembleField(recipe: Recipe): Promise<Assembly> {
  const { episodes, bank } = await takeEpisodes(recipe);
  for (let deal = 1; ; deal++) {
    try {
      return { bank, ...(await dealCases(episodes, { ...recipe, seed: `${recipe.seed}\n${deal}` }, deal > 1)) };
    } catch (error) {
      if (!(error instanceof BenchError && error.code === "leak")) throw error;
      const next = `${error.next} A smaller --per-group, or more episodes, gives the builder more choice.`;
      if (deal === DEALS) throw new BenchError("leak", error.message, { next, cause: error });
    }
  }
}

async function dealCases(
  episodes: readonly Episode[],
  recipe: Recipe,
  evenly: boolean,
): Promise<Omit<Assembly, "bank">> {
  const { record, seed, perGroup } = recipe;
  const trios = dealEpisodes(episodes, perGroup, seed, evenly).map((trio, index) =>
    changeTrio(trio, index, seed, evenly),
  );
  const drawn = trios.flat().map(({ work }) => work.episode);
  const texts = drawn.map((episode) => JSON.stringify(episode));
  const words = await inventWords(sum(trios.flat().map(wordsFor)), seed, { record, texts }, recipe);
  const cases = trios
    .flatMap((trio, trioIndex) =>
      trio.map((changed, seat) => {
        const id = sha256(JSON.stringify([seed, "id", trioIndex, seat])).slice(0, 12);
        const micros = claimTime(changed.work.episode, record, randomStream(seed, `time ${id}`));
        return composeCase(changed, { id, trioIndex, micros, words });
      }),
    )
    .sort((a, b) => compareText(a.truth.id, b.truth.id));
  return {
    cases,
    leaks: checkForLeaks(cases, seed, FIELD_GUESSERS),
    leftOut: leftOut(episodes, new Set(cases.map(({ truth }) => truth.kind))),
    removed: originalsOf(drawn, record),
  };
}
