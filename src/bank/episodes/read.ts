import { existsSync } from "node:fs";
import { z } from "zod";
import { groupBy } from "../../io/collections.js";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { readText, toJsonLines } from "../../io/json.js";
import { packageFile } from "../../io/package.js";
import { Episode } from "../episode.js";
import { PUBLIC_BANKS } from "../read.js";
import { isEpisodeRow, readRows } from "../rows.js";

export interface EpisodeBank {
  /** Sorted by id. */
  episodes: Episode[];
  /** Of the episodes, not of the way their file was saved. */
  sha256: string;
  /** The shipped set that it shares episodes with, if any. */
  public: string | null;
}

const NO_EPISODE = "this row is no episode, and a field exam is made of episodes; `mine --profile field` writes them";
const Row = z.unknown().refine(isEpisodeRow, NO_EPISODE).pipe(Episode);

function shippedPath(name: string): string {
  return packageFile(`exams/${name}/episodes.jsonl.gz`);
}

/** Two episodes with the same message and turns are one, whatever their ids. */
function contentOf({ message, turns }: Episode): string {
  return sha256(JSON.stringify([message, turns.map(({ command, output }) => [command, output])]));
}

async function publicSource(episodes: readonly Episode[]): Promise<string | null> {
  const contents = new Set(episodes.map(contentOf));
  for (const name of PUBLIC_BANKS.filter(hasShippedEpisodes)) {
    if ((await readRows(shippedPath(name), Row)).some((episode) => contents.has(contentOf(episode)))) return name;
  }
  return null;
}

/** Whether a file holds episodes and not receipts. One that cannot be read is left for its reader to explain. */
export async function holdsEpisodes(path: string): Promise<boolean> {
  // Inside a JSON string, the quotes would be escaped.
  return /[{,]\s*"turns"\s*:\s*\[/.test(await readText(path).catch(() => ""));
}

export function hasShippedEpisodes(name: string): boolean {
  return PUBLIC_BANKS.some((bank) => bank === name) && existsSync(shippedPath(name));
}

/** Reads a file of episodes, gzipped or not. `starter` and `fresh` name the shipped sets. */
export async function readEpisodes(pathOrName: string): Promise<EpisodeBank> {
  const shipped = PUBLIC_BANKS.find((name) => name === pathOrName);
  if (shipped && !hasShippedEpisodes(shipped)) {
    const sets = PUBLIC_BANKS.filter(hasShippedEpisodes).join(" or ");
    throw new BenchError("input", `the ${shipped} bank holds receipts, and no episodes`, {
      next: `For a field exam, use ${sets}.`,
    });
  }
  const rows = await readRows(shipped ? shippedPath(shipped) : pathOrName, Row);
  if (rows.length === 0) throw new BenchError("input", "it holds no episodes", { place: pathOrName });
  const episodes = [...groupBy(rows, contentOf).values()].flatMap((twins) => twins.slice(0, 1));
  return { episodes, sha256: sha256(toJsonLines(episodes)), public: shipped ?? (await publicSource(episodes)) };
}
