import { randomStream, type Random } from "../../../src/io/random.js";

export interface Dice extends Random {
  between(least: number, most: number): number;
}

export function diceFor(label: string): Dice {
  const random = randomStream("episodes", label);
  return { ...random, between: (least, most) => least + random.below(most - least + 1) };
}
