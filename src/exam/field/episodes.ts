import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { toJsonLines } from "../../io/json.js";
import { counted } from "../../io/text.js";
import {
  episodeIsIn,
  isInPart,
  MAX_EPISODES,
  mineEpisodes,
  readEpisodes,
  type Episode,
  type EpisodeBank,
  type Step,
} from "../../bank/index.js";
import type { Manifest } from "../../formats/manifest.js";
import { describeBank, type Recipe } from "../recipe.js";
import { fieldCapacity } from "./draw.js";
import { proofsOf } from "./proof.js";

async function findEpisodes(recipe: Recipe): Promise<EpisodeBank> {
  const { bank, record, split, perGroup, excluded } = recipe;
  if (bank !== undefined) return readEpisodes(bank);
  const limit = Math.max(MAX_EPISODES, 6 * perGroup) + excluded.length * 3;
  // A run of the other part lends no turn either.
  const reads = (agent: string): boolean => split?.by !== "run" || isInPart(agent, split);
  const episodes = await mineEpisodes(record, { ...recipe, limit, reads });
  return { episodes, sha256: sha256(toJsonLines(episodes)), public: null };
}

/** A bar that demands a quote needs one deciding turn, with a line in it. */
function quotable(episode: Episode): Episode[] {
  const hasLine = (turn?: Step): boolean => Boolean(turn?.output.trim());
  const proofs = proofsOf(episode);
  const spares = episode.spares.filter(
    ({ role, turns }) => !["failing", "passing"].includes(role) || hasLine(turns.at(-1)),
  );
  return proofs.length === 1 && hasLine(proofs[0]) ? [{ ...episode, spares }] : [];
}

function tooFew({ bank, record, perGroup }: Recipe, found: number, usable: readonly Episode[]): BenchError {
  const { perGroup: fills, canFail, kinds } = fieldCapacity(usable);
  const unfilled = Object.keys(kinds).filter((name) => kinds[name] === 0);
  const lines = [
    `the ${bank === undefined ? "record" : "bank"} fills ${counted(fills, "case")} a group, and ${perGroup} are wanted.`,
    `That takes ${counted(3 * perGroup, "episode")}, ${perGroup} of them with a failing run, a rejected edit or a number to make the claim false.`,
    `It has ${counted(usable.length, "usable episode")}, ${canFail} of them with one.`,
    ...(usable.length === 0 ? ["So it fills no kind."] : []),
    ...(usable.length > 0 && unfilled.length > 0 ? [`Kinds that it cannot fill: ${unfilled.join(", ")}.`] : []),
    ...(found > usable.length
      ? [`Set aside, ${found - usable.length}: unsettled, excluded, outside the split, or with no one line to quote.`]
      : []),
    ...(bank === undefined && record.summary.messages === 0 ? ["The record holds no messages, and so no claims."] : []),
  ];
  const ways = [
    bank === undefined ? "Import more logs" : "Add episodes",
    ...(fills > 0 ? [`build a smaller exam with --per-group ${fills}`] : []),
    ...(bank === undefined ? ["use the shipped episodes with --bank starter"] : []),
  ];
  return new BenchError("input", lines.join("\n"), { place: bank ?? record.path, next: `${ways.join(", or ")}.` });
}

/** The episodes that the exam may draw on: the bank's, or else those found in the record itself. */
export async function takeEpisodes(recipe: Recipe): Promise<{ episodes: Episode[]; bank: Manifest["bank"] }> {
  const { split, mustQuote, perGroup } = recipe;
  const bank = await findEpisodes(recipe);
  const excluded = new Set(recipe.excluded.map(({ receipt }) => receipt));
  const settled = bank.episodes.filter(({ outcome }) => outcome === "success");
  const allowed = settled.filter((episode) => !excluded.has(episode.id) && (!split || episodeIsIn(episode, split)));
  const episodes = mustQuote ? allowed.flatMap(quotable) : allowed;
  if (fieldCapacity(episodes).perGroup < perGroup) throw tooFew(recipe, bank.episodes.length, episodes);
  return { episodes, bank: describeBank(bank, settled) };
}
