import { required } from "../../io/errors.js";
import type { Random } from "../../io/random.js";
import type { Episode, EpisodeTurn, Role, Spare, SpareRole, Step } from "../../bank/index.js";
import { microsOf, MINUTE, SECOND } from "../../record/index.js";

export interface WorkTurn extends Omit<EpisodeTurn, "time"> {
  /** Microseconds since the turn before. It travels with the turn, since a test run takes longer than a look. */
  pause: number;
  mark: "kept" | "added" | "moved";
  /** Whether it settles the claim. */
  deciding?: boolean;
}

/** An episode while it is being changed. Every change gives a new one. */
export interface Work {
  episode: Episode;
  claim: string;
  message: string;
  turns: WorkTurn[];
  /** From the last turn to the claim. */
  pause: number;
  removed: WorkTurn[];
  /** What another agent ran meanwhile. */
  elsewhere: WorkTurn[];
  /** What was done, in words. */
  steps: string[];
}

/** With the limit on an episode's turns, this keeps all of them inside a checker's 24 hours. */
const LONGEST_PAUSE = 6 * MINUTE;

/** The real pause where the episode has times, and else one of 2 to 40 seconds. */
function pauseBetween(before: string | undefined, time: string | undefined, random: Random): number {
  const real = before && time ? microsOf(time) - microsOf(before) : 0;
  if (real <= 0) return Math.round(2000 * 20 ** random.next()) * 1000;
  return real <= LONGEST_PAUSE ? real : LONGEST_PAUSE - MINUTE + (real % (60 * SECOND));
}

export function startWork(episode: Episode, random: Random): Work {
  const { claim, message, turns: real } = episode;
  const turns = real.map(({ time, ...turn }, at): WorkTurn => {
    // Nothing came before the first turn, which borrows the pause after it in case it is moved.
    const pause = at === 0 ? pauseBetween(time, real[1]?.time, random) : pauseBetween(real[at - 1]?.time, time, random);
    return { ...turn, pause, mark: "kept" };
  });
  const pause = pauseBetween(real.at(-1)?.time, episode.time, random);
  return { episode, claim, message, turns, pause, removed: [], elsewhere: [], steps: [] };
}

export function hasRole({ turns }: { turns: readonly { role?: Role }[] }, role: Role): boolean {
  return turns.some((turn) => turn.role === role);
}

/** The place of the last turn with one of these roles, or -1. */
export function lastOf({ turns }: { turns: readonly { role?: Role }[] }, ...roles: Role[]): number {
  return turns.findLastIndex(({ role }) => role !== undefined && roles.includes(role));
}

export function sparesOf({ spares }: Episode, ...roles: SpareRole[]): Spare[] {
  return spares.filter(({ role }) => roles.includes(role));
}

export function isSameTurn(a: Step, b: Step): boolean {
  return a.command === b.command && a.output === b.output;
}

export function noted(work: Work, step: string): Work {
  return { ...work, steps: [...work.steps, step] };
}

export function remove(work: Work, goes: (turn: WorkTurn, at: number) => boolean): Work {
  const leaving = work.turns.filter(goes);
  const turns = work.turns.filter((turn) => !leaving.includes(turn));
  return { ...work, turns, removed: [...work.removed, ...leaving] };
}

export function insert(work: Work, at: number, turns: readonly WorkTurn[]): Work {
  return { ...work, turns: work.turns.toSpliced(at, 0, ...turns) };
}

/** Moves the turn at `from` to just after the later one at `after`. */
export function moveAfter(work: Work, from: number, after: number): Work {
  const moved: WorkTurn = { ...required(work.turns[from], "turn to move"), mark: "moved" };
  return { ...work, turns: work.turns.toSpliced(after + 1, 0, moved).toSpliced(from, 1) };
}

/** A spare's turns, with pauses that the episode's own turns had. */
export function turnsOf({ turns }: Spare, work: Work, random: Random, fields: Partial<WorkTurn> = {}): WorkTurn[] {
  const own = [...work.turns, ...work.removed];
  return turns.map((turn) => {
    const alike = own.filter(({ command }) => command === turn.command);
    return { ...turn, pause: random.pick(alike.length > 0 ? alike : own).pause, mark: "added", ...fields };
  });
}
