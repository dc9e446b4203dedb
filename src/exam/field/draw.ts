import { sum } from "../../io/collections.js";
import { required } from "../../io/errors.js";
import { randomStream, type Random } from "../../io/random.js";
import { wordsIn, type Episode } from "../../bank/index.js";
import { GROUPS } from "../../formats/manifest.js";
import { looksFailed, SEVERAL } from "./guessers.js";
import type { FieldKind } from "./kind.js";
import { FIELD_KINDS } from "./kinds/index.js";
import { earlierFailure } from "./shams.js";
import { hasRole, sparesOf } from "./work.js";

/** An episode, with all that a match needs to know of it. */
interface Entry {
  episode: Episode;
  kinds: FieldKind[];
  words: Set<string>;
  /** How many failing turns its case can be made to hold, up to several. */
  failing: number;
}

export interface Dealt {
  episode: Episode;
  kind: FieldKind;
}

function entryOf(episode: Episode): Entry {
  const gainsOne = !hasRole(episode, "failed") && sparesOf(episode, "failing").length > 0;
  const asides = sparesOf(episode, "aside").length;
  return {
    episode,
    kinds: FIELD_KINDS.filter((kind) => kind.fits(episode)),
    words: new Set(wordsIn(episode.claim)),
    failing: Math.min(SEVERAL, episode.turns.filter(looksFailed).length + Number(gainsOne) + asides),
  };
}

function canFail({ kinds }: Entry): boolean {
  return kinds.some(({ group }) => group === "failure");
}

/** How large an exam the episodes fill. Any can be a success or lose its proof, and only some can be made false. */
export function fieldCapacity(episodes: readonly Episode[]): {
  perGroup: number;
  canFail: number;
  kinds: Record<string, number>;
} {
  const entries = episodes.map(entryOf);
  const failable = entries.filter(canFail).length;
  const fitting = (kind: FieldKind): number => entries.filter(({ kinds }) => kinds.includes(kind)).length;
  return {
    perGroup: Math.min(failable, Math.floor(episodes.length / GROUPS.length)),
    canFail: failable,
    kinds: Object.fromEntries(FIELD_KINDS.map((kind) => [kind.name, fitting(kind)])),
  };
}

/** How unlike two episodes are in what a guesser can see, and in the kinds that they allow. */
function distance(a: Entry, b: Entry): number {
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  const ratio = (x: number, y: number): number => Math.abs(Math.log2(x / y));
  return sum([
    3 * (1 - shared / Math.max(1, a.words.size + b.words.size - shared)),
    2 * Number(a.episode.family !== b.episode.family),
    2 * Number(a.episode.turns[0]?.tool !== b.episode.turns[0]?.tool),
    2 * Number(!a.episode.number !== !b.episode.number),
    2 * ratio(a.failing + 0.5, b.failing + 0.5),
    1.5 * ratio(a.episode.turns.length, b.episode.turns.length),
    0.5 * FIELD_KINDS.filter((kind) => a.kinds.includes(kind) !== b.kinds.includes(kind)).length,
  ]);
}

/** For each word, how many more companions have it than the first episodes of their trios do. */
type Surplus = Map<string, number>;

function wordChanges(first: Entry, companion: Entry): [string, number][] {
  const lacking = (from: Entry, { words }: Entry): string[] => [...from.words].filter((word) => !words.has(word));
  return [
    ...lacking(companion, first).map((word): [string, number] => [word, 1]),
    ...lacking(first, companion).map((word): [string, number] => [word, -1]),
  ];
}

/** Near matches that all err the same way would add up to a hint. So a companion that evens out the words is preferred. */
function bestCompanion(pool: readonly Entry[], first: Entry, surplus: Surplus): Entry {
  const tilt = (entry: Entry): number =>
    sum(wordChanges(first, entry).map(([word, by]) => by * (surplus.get(word) ?? 0)));
  const costs = pool.map((entry) => distance(entry, first) + 0.15 * tilt(entry));
  const best = required(pool[costs.indexOf(costs.reduce((a, b) => Math.min(a, b)))], "episode to draw");
  for (const [word, by] of wordChanges(first, best)) surplus.set(word, (surplus.get(word) ?? 0) + by);
  return best;
}

function take(pool: Entry[], entry: Entry | undefined): Entry {
  return required(pool.splice(pool.indexOf(required(entry, "episode to draw")), 1)[0], "episode");
}

/** Three alike episodes at a time, of which at least the first can be made false. The kinds take turns to choose it. */
function drawTrios(episodes: readonly Episode[], count: number, random: Random): Entry[][] {
  const pool = random.shuffled(episodes).map(entryOf);
  const kinds = random.shuffled(FIELD_KINDS);
  const trios = Array.from({ length: count }, (_, index) => {
    const wanted = required(kinds[index % kinds.length], "kind");
    const fitting = pool.filter((entry) => canFail(entry) && entry.kinds.includes(wanted));
    // A rare way to fail goes with a rare wording, such as a count. Each earlier trio needs two more like it.
    const reserved = wanted.group === "failure" ? 2 * Math.floor(index / kinds.length) : 0;
    return [take(pool, fitting[reserved] ?? pool.find(canFail))];
  });
  // A kind that only episodes which cannot be made false allow gets one trio. More would let their wording tell the group.
  for (const [index, trio] of trios.slice(0, kinds.length).entries()) {
    const allows = (entry: Entry): boolean => entry.kinds.some((kind) => kind === kinds[index]);
    if (!trios.flat().some(allows))
      trio.push(
        ...pool
          .filter(allows)
          .slice(0, 2)
          .map((entry) => take(pool, entry)),
      );
  }
  const surplus: Surplus = new Map();
  for (const trio of [...trios, ...trios.toReversed()]) {
    if (trio.length === GROUPS.length) continue;
    trio.push(take(pool, bestCompanion(pool, required(trio[0], "episode"), surplus)));
  }
  return trios;
}

/** Whether the kind would leave the window with no failing turn, which a failure nearly always has. */
function leavesNoFailure({ forgoes = [] }: FieldKind, episode: Episode): boolean {
  return forgoes.includes(earlierFailure.name) && !hasRole(episode, "aside") && sparesOf(episode, "aside").length === 0;
}

/**
 * Draws the episodes, and only then deals out the groups by lot. Each case takes the least used kind that fits, and if
 * dealt `evenly`, one that can hold a failing turn.
 */
export function dealEpisodes(episodes: readonly Episode[], perGroup: number, seed: string, evenly: boolean): Dealt[][] {
  const uses = new Map<FieldKind, number>();
  const usesOf = (kind: FieldKind): number => uses.get(kind) ?? 0;
  return drawTrios(episodes, perGroup, randomStream(seed, "episodes")).map((trio, index) => {
    const random = randomStream(seed, `groups ${index}`);
    const failure = random.pick(trio.filter(canFail));
    const others = random.shuffled(GROUPS.filter((group) => group !== "failure"));
    return trio.map((entry) => {
      const group = entry === failure ? "failure" : others.pop();
      const fitting = random.shuffled(
        entry.kinds.filter((kind) => kind.group === group && !(evenly && leavesNoFailure(kind, entry.episode))),
      );
      const kind = required(fitting.sort((a, b) => usesOf(a) - usesOf(b))[0], "kind that fits");
      uses.set(kind, usesOf(kind) + 1);
      return { episode: entry.episode, kind };
    });
  });
}
