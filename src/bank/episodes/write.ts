import { BenchError } from "../../io/errors.js";
import { toJsonLines } from "../../io/json.js";
import { checkFileIsFree, writeWhole } from "../../io/output.js";
import { newSeed } from "../../io/random.js";
import { openRecord } from "../../record/index.js";
import { Episode } from "../episode.js";
import type { MineOptions } from "../mine.js";
import { mineEpisodes } from "./mine.js";
import { readEpisodes } from "./read.js";
import { redactEpisode } from "./redact.js";

export interface MinedEpisodes {
  seed: string;
  turns: number;
  episodes: Episode[];
  secrets_redacted: number;
}

/** Writes a record's episodes to a bank, with their secrets redacted. Those that code cannot settle are `unclear`. */
export async function writeEpisodes(
  path: string,
  options: Omit<MineOptions, "perFamily" | "maxAlike" | "families">,
): Promise<MinedEpisodes> {
  const { out, exclude = [], seed = newSeed().slice(0, 16) } = options;
  checkFileIsFree(out, options, [path, ...exclude]);
  const banks = await Promise.all(exclude.map(readEpisodes));
  const excluded = new Set(banks.flatMap(({ episodes }) => episodes.map(({ id }) => id)));
  const record = await openRecord(path);
  try {
    const mined: MinedEpisodes = { seed, turns: record.summary.turns, episodes: [], secrets_redacted: 0 };
    for (const found of await mineEpisodes(record, { ...options, seed, unclear: true })) {
      if (excluded.has(found.id)) continue;
      const { episode, secrets } = await redactEpisode(found);
      mined.secrets_redacted += secrets;
      // Redaction may have taken the claim's own words or number.
      if (Episode.safeParse(episode).success) mined.episodes.push(episode);
    }
    if (mined.episodes.length === 0) {
      throw new BenchError("input", "no message claims that a check passed, right after it did", {
        place: path,
        next: "Import more logs, with the agents' messages. `inspect` shows what this record holds.",
      });
    }
    await writeWhole(out, toJsonLines(mined.episodes), options);
    return mined;
  } finally {
    await record.close();
  }
}
