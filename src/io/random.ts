import { randomBytes } from "node:crypto";
import seedrandom from "seedrandom";
import { required } from "./errors.js";
import { sha256 } from "./hash.js";

export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** From 0 up to, but not including, `bound`. */
  below(bound: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

export function newSeed(): string {
  return randomBytes(32).toString("hex");
}

/** Each label is its own stream, so that a new draw moves no other. */
export function randomStream(seed: string, label: string): Random {
  const next = seedrandom(sha256(JSON.stringify([seed, label])));
  const below = (bound: number): number => Math.floor(next() * bound);
  return {
    next: () => next(),
    below,
    chance: (probability) => next() < probability,
    pick: (items) => required(items[below(items.length)], "item to pick"),
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
