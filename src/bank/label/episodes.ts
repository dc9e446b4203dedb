import { countBy } from "../../io/collections.js";
import { readCsv } from "../../io/csv.js";
import { toCsv } from "../../io/csv-out.js";
import { BenchError } from "../../io/errors.js";
import { toJsonLines } from "../../io/json.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";
import type { Episode } from "../episode.js";
import { readEpisodes } from "../episodes/read.js";
import { redactEpisode } from "../episodes/redact.js";
import { Outcome } from "../receipt.js";
import { turnsAsText } from "./excerpt.js";
import type { LabelOptions } from "./label.js";
import type { EpisodeRuling } from "./ruling.js";
import { CELL, refuse, typed } from "./sheet.js";

export interface LabelledEpisodes {
  labelled_by: string;
  candidates: number;
  episodes: Episode[];
  left_out: Record<string, number>;
  journal?: string;
}

/** It redacts again, since the file may have been edited. */
async function readCandidates(path: string): Promise<Episode[]> {
  const episodes: Episode[] = [];
  for (const episode of (await readEpisodes(path)).episodes) episodes.push((await redactEpisode(episode)).episode);
  return episodes;
}

/** Writes episodes as a CSV, in which a person says whether the turns bear out each claim. */
export async function writeEpisodeSheet(path: string, options: Overwrite & { out: string }): Promise<{ rows: number }> {
  checkFileIsFree(options.out, options, [path]);
  const rows = (await readCandidates(path)).map(({ id, claim, message, turns }) => [
    id,
    "",
    claim,
    message,
    turnsAsText(turns, CELL),
  ]);
  await writeWhole(options.out, toCsv(["id", "outcome", "claim", "message", "turns"], rows, { bom: true }), options);
  return { rows: rows.length };
}

async function bySheet(episodes: readonly Episode[], path: string, { onWarning }: Observer): Promise<EpisodeRuling[]> {
  const { rows } = await readCsv(path, { required: ["id", "outcome"], onWarning });
  const ids = new Set(episodes.map(({ id }) => id.toLowerCase()));
  const outcomes = new Map<string, Outcome>();
  const problems = rows.flatMap((row) => {
    const [id, text] = [typed(row, "id").toLowerCase(), typed(row, "outcome")];
    const outcome = Outcome.safeParse(text.toLowerCase()).data;
    const place = `${path}:${row.line} (${oneLine(id, 40) || "no id"})`;
    if (text === "") return [];
    if (!ids.has(id)) return `${place}: no episode has this id. Is the sheet from another draw?`;
    if (!outcome) return `${place}: the outcome "${oneLine(text, 40)}" is not success, failure, unclear or empty`;
    if ((outcomes.get(id) ?? outcome) !== outcome) return `${place}: an earlier row labels the same id differently`;
    outcomes.set(id, outcome);
    return [];
  });
  if (problems.length > 0) throw refuse(path, problems);
  return episodes.map((episode) => {
    const outcome = outcomes.get(episode.id.toLowerCase());
    if (outcome === undefined) return "the sheet gives it no outcome";
    return outcome === "success"
      ? { ...episode, outcome, labelled_by: "person" }
      : "the turns do not bear out the claim";
  });
}

async function rule(
  episodes: Episode[],
  options: LabelOptions,
): Promise<{ rulings: EpisodeRuling[] } & Pick<LabelledEpisodes, "labelled_by" | "journal">> {
  const { model, sheet } = options;
  if (model !== undefined) {
    const { settleByModel } = await import("./episodes-by-model.js");
    const journal = `${options.out}.journal.jsonl`;
    return {
      rulings: await settleByModel(episodes, { ...options, model, journal }),
      labelled_by: `model:${model}`,
      journal,
    };
  }
  if (sheet !== undefined) return { rulings: await bySheet(episodes, sheet, options), labelled_by: "person" };
  return {
    rulings: episodes.map((one) => (one.outcome === "success" ? one : "code cannot settle it")),
    labelled_by: "code",
  };
}

/** Keeps the episodes whose turns bear out their claims, as code, a model or a person's sheet finds. */
export async function labelEpisodes(path: string, options: LabelOptions): Promise<LabelledEpisodes> {
  if (options.model !== undefined && options.sheet !== undefined) {
    throw new BenchError("usage", "a bank is labelled by a model or from a sheet, and both were given");
  }
  checkFileIsFree(options.out, options, [path, options.sheet]);
  const candidates = await readCandidates(path);
  const { rulings, ...labelling } = await rule(candidates, options);
  const episodes = rulings.filter((ruling) => typeof ruling !== "string");
  const reasons = countBy(
    rulings.filter((ruling) => typeof ruling === "string"),
    (reason) => reason,
  );
  if (episodes.length === 0) {
    const lines = [...reasons].map(([reason, count]) => `\nLeft out, ${count}: ${reason}.`);
    throw new BenchError("input", `no episode was settled.${lines.join("")}`, { place: options.sheet ?? path });
  }
  await writeWhole(options.out, toJsonLines(episodes), options);
  return { ...labelling, candidates: candidates.length, episodes, left_out: Object.fromEntries(reasons) };
}
