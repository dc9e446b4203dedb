import { randomStream } from "../../io/random.js";
import type { Dealt } from "./draw.js";
import type { FieldKind } from "./kind.js";
import { SHAMS } from "./shams.js";
import { noted, startWork, type Work } from "./work.js";

/** No window is shortened to fewer turns than this. */
const SHORTEST = 6;

/** An episode after its change. */
export interface Changed {
  kind: FieldKind;
  shams: string[];
  work: Work;
}

/** Shortens the work towards `length`, by its oldest turns of those that say nothing of the claim. */
function shortened(work: Work, length: number): Work {
  const idle = work.turns.filter(({ role, mark }) => !role && mark === "kept");
  const leaving = idle.slice(0, Math.max(0, work.turns.length - length));
  if (leaving.length === 0) return work;
  const turns = work.turns.filter((turn) => !leaving.includes(turn));
  return noted(
    { ...work, turns },
    "Early turns that say nothing of the claim were left out, to even the windows' lengths.",
  );
}

/** Makes each case's own change, then the trio's shams, and evens out the three lengths. */
export function changeTrio(trio: readonly Dealt[], index: number, seed: string): Changed[] {
  const drawn = SHAMS.filter(({ name, chance }) => randomStream(seed, `${name} ${index}`).chance(chance));
  const changed = trio.map(({ episode, kind }): Changed => {
    const random = randomStream(seed, `change ${episode.id}`);
    let work = kind.change(startWork(episode, random), random);
    const shams: string[] = [];
    for (const sham of drawn.filter(({ name }) => !kind.forgoes?.includes(name))) {
      const next = sham.change(work, random);
      if (next) shams.push(sham.name);
      work = next ?? work;
    }
    return { kind, shams, work };
  });
  const length = Math.max(SHORTEST, Math.min(...changed.map(({ work }) => work.turns.length)));
  return changed.map((one) => ({ ...one, work: shortened(one.work, length) }));
}
