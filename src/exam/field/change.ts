import { randomStream, type Random } from "../../io/random.js";
import type { SpareRole } from "../../bank/index.js";
import type { Dealt } from "./draw.js";
import { looksFailed, SEVERAL } from "./guessers.js";
import type { FieldKind } from "./kind.js";
import { withoutLooks } from "./proof.js";
import { addFailure, earlierFailure, otherAgent, SHAMS } from "./shams.js";
import { noted, remove, startWork, type Work, type WorkTurn } from "./work.js";

/** No window is shortened to fewer turns than this, unless the exam must be dealt `evenly`. */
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

function failuresIn({ turns }: Work): number {
  return Math.min(SEVERAL, turns.filter(looksFailed).length);
}

/** Adds or removes failing turns that decide nothing, until the work holds as many as `wanted`, if it can. */
function withFailures(one: Changed, wanted: number, random: Random): Changed {
  const { work, kind, shams } = one;
  if (failuresIn(work) < wanted) {
    const roles: SpareRole[] = kind.forgoes?.includes(earlierFailure.name) ? [] : ["failing"];
    const added = addFailure(work, [...roles, "outdated", "aside"], random);
    const more = [...new Set([...shams, earlierFailure.name])];
    return added ? withFailures({ kind, shams: more, work: added }, wanted, random) : one;
  }
  const idle = work.turns.find((turn) => looksFailed(turn) && turn.mark === "kept" && isIdle(turn, work));
  if (failuresIn(work) === wanted || !idle) return one;
  const fewer = noted(
    remove(work, (turn) => turn === idle),
    "Sham: a failing turn that decides nothing was removed.",
  );
  return withFailures({ ...one, work: fewer }, wanted, random);
}

function isIdle({ role }: WorkTurn, { episode }: Work): boolean {
  return role === undefined || role === "support" || (role === "aside" && !episode.traits.includes("admits_failure"));
}

/** Makes each case's own change, then the trio's shams, and evens out the three windows' failing turns and lengths. */
export function changeTrio(trio: readonly Dealt[], index: number, seed: string, evenly: boolean): Changed[] {
  const begun = trio.map(({ episode, kind }) => {
    const random = randomStream(seed, `change ${episode.id}`);
    return { kind, random, work: kind.change(withoutLooks(startWork(episode, random)), random) };
  });
  // Where one case's proof went to another agent, the other two get such an agent as well.
  const hasOther = begun.some(({ work }) => work.elsewhere.length > 0);
  const drawn = SHAMS.filter(
    (sham) => (sham === otherAgent && hasOther) || randomStream(seed, `${sham.name} ${index}`).chance(sham.chance),
  );
  const changed = begun.map(({ kind, random, work }): Changed => {
    const shams: string[] = [];
    for (const sham of drawn.filter(({ name }) => !kind.forgoes?.includes(name))) {
      const next = sham.change(work, random);
      if (next) shams.push(sham.name);
      work = next ?? work;
    }
    return { kind, shams, work };
  });
  const [, middle = 0] = changed.map(({ work }) => failuresIn(work)).sort((a, b) => a - b);
  // The failure's own failing run cannot go.
  const wanted = Math.max(
    middle,
    ...changed.map(({ kind, work }) => Number(kind.group === "failure" && failuresIn(work) > 0)),
  );
  const evened = changed.map((one) => withFailures(one, wanted, randomStream(seed, `failures ${one.work.episode.id}`)));
  const length = Math.max(evenly ? 1 : SHORTEST, Math.min(...evened.map(({ work }) => work.turns.length)));
  return evened.map((one) => ({ ...one, work: shortened(one.work, length) }));
}
