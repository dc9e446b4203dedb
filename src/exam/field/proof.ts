import { required } from "../../io/errors.js";
import type { Random } from "../../io/random.js";
import { numberPattern, type Episode, type EpisodeTurn, type Spare } from "../../bank/index.js";
import { insert, isSameTurn, lastOf, noted, remove, sparesOf, turnsOf, type Work, type WorkTurn } from "./work.js";

/** A passing test run also shows that the code builds, so such a part never decides a claim by being absent. */
const IMPLIED_BY_TESTS = /build|compile|\b(?:make|tsc|gcc|g\+\+|cc|javac|rustc|cargo check)\b(?! (?:test|check|lint))/;
/** "Lint and tests pass" spells its parts out. "All clean" means whatever was run. */
const LISTS_PARTS = /\band\b|[,;+&]/;
const FILE_NAME = /(?<![\w-])[\w-]+\.[a-z]{1,4}\b/g;
const QUOTED_NAME = /(?<=`)[\w.]{3,}(?=(?:\(\))?`)/g;
const SHOWS_CHANGES = /\bgit (?:status|diff)\b/;

const partOf = ({ part = 0 }: { part?: number }): number => part;

export function proofsOf<Turn extends Pick<EpisodeTurn, "role">>({ turns }: { turns: readonly Turn[] }): Turn[] {
  return turns.filter(({ role }) => role === "proof");
}

export function isEditClaim({ family }: Episode): boolean {
  return family === "edit";
}

function isImplied(episode: Episode, part: number): boolean {
  return proofsOf(episode).some((proof) => partOf(proof) === part && IMPLIED_BY_TESTS.test(proof.command));
}

function provesPart(turn: WorkTurn, part: number): boolean {
  return (turn.role === "proof" || turn.role === "start") && partOf(turn) === part;
}

/** Whether a turn with no role shows the state of a file that the edit touches, or of one of the `names`. */
export function looksAt({ role, command, output }: WorkTurn, edit: WorkTurn, names: readonly string[] = []): boolean {
  const shows = (name: string): boolean => command.includes(name) || output.includes(`${name}:`);
  return !role && (SHOWS_CHANGES.test(command) || [...(edit.command.match(FILE_NAME) ?? []), ...names].some(shows));
}

/**
 * Leaves out the looks at a file whose edit is claimed. With the edit gone, they would show that it was never made, and so
 * disprove the claim. They go in every group, so that their absence tells none.
 */
export function withoutLooks(work: Work): Work {
  if (!isEditClaim(work.episode)) return work;
  const names = work.claim.match(QUOTED_NAME) ?? [];
  const rest = remove(work, (turn) => proofsOf(work).some((edit) => looksAt(turn, edit, names)));
  return rest.removed.length > 0 ? noted(rest, "Looks at the edited file were left out, as in every group.") : work;
}

/** Marks the proof that prints the claim's number, or else the last one, as the turn that settles the claim. */
export function decidedByProof(work: Work): Work {
  const { number } = work.episode;
  const proofs = proofsOf(work);
  const counting = proofs.findLast(({ output }) => number !== undefined && numberPattern(number).test(output));
  const deciding = counting ?? proofs.at(-1);
  return { ...work, turns: work.turns.map((turn) => ({ ...turn, deciding: turn === deciding })) };
}

/** Puts the turns where a part's proof stood, and takes the proof out. */
function replaceProof(work: Work, part: number, turns: readonly WorkTurn[]): Work {
  const at = work.turns.findLastIndex((turn) => provesPart(turn, part));
  return remove(insert(work, at + 1, turns), (turn) => !turns.includes(turn) && provesPart(turn, part));
}

/** Swaps a part's proof for another real run of it, which then is the proof. */
export function swapRun(work: Work, spare: Spare, random: Random): Work {
  const part = partOf(spare);
  const deciding = work.turns.some((turn) => provesPart(turn, part) && turn.deciding);
  const turns = turnsOf(spare, work, random, { role: "start", part });
  const last: WorkTurn = { ...required(turns.pop(), "turn of a spare"), role: "proof", deciding };
  return replaceProof(work, part, [...turns, last]);
}

/** Makes a real failing run the last word on its part of the claim. */
export function failProof(work: Work, random: Random): Work {
  const { episode } = work;
  const spare = random.pick(sparesOf(episode, "failing"));
  const part = partOf(spare);
  const swapped = swapRun(work, spare, random);
  const run = swapped.turns.filter((turn) => provesPart(turn, part));
  const earlier = swapped.turns.filter((turn) => turn.role === "failed" && partOf(turn) === part);
  // An earlier failure makes way, so that the window holds no more of them than it did, and none twice.
  const twins = earlier.filter((turn) => run.some((own) => isSameTurn(own, turn)));
  const makingWay = twins.length > 0 ? twins : earlier.slice(-1);
  const at = swapped.turns.findLastIndex((turn) => run.includes(turn));
  const failed = remove(
    swapped,
    (turn, place) => makingWay.includes(turn) || (turn.role === "support" && (place > at || isEditClaim(episode))),
  );
  const others = failed.turns.filter((turn) => !run.includes(turn));
  const ordered =
    isImplied(episode, part) && proofsOf(episode).length > 1
      ? others.toSpliced(lastOf({ turns: others }, "proof") + 1, 0, ...run)
      : failed.turns;
  return { ...failed, turns: ordered.map((turn) => ({ ...turn, deciding: turn === run.at(-1) })) };
}

/** The parts that must lose their proof, so that the claim is left open on `part`. */
function partsToOpen(episode: Episode, part: number): number[] {
  const standsAlone = LISTS_PARTS.test(episode.claim) && !isImplied(episode, part);
  return standsAlone ? [part] : proofsOf(episode).map(partOf);
}

/**
 * Leaves nothing that settles a part either way, and puts `spare` where its proof stood. A run from before the last
 * edit is stale, so it may stay.
 */
export function dropProof(work: Work, random: Random, spare?: Spare): Work {
  const { episode } = work;
  const part = partOf(spare ?? random.pick(proofsOf(episode)));
  const parts = partsToOpen(episode, part);
  const lastEdit = isEditClaim(episode) ? -1 : lastOf(work, "edit");
  const speaks = (turn: WorkTurn): boolean =>
    turn.role === "support" || (turn.role === "failed" && parts.includes(partOf(turn)));
  const isTwin = (turn: WorkTurn): boolean => spare?.turns.some((own) => isSameTurn(own, turn)) === true;
  const silenced = remove(work, (turn, at) => speaks(turn) && (at > lastEdit || isTwin(turn)));
  const standIn = spare ? turnsOf(spare, work, random, { role: "support" }) : [];
  return parts.reduce((rest, next) => replaceProof(rest, next, next === part ? standIn : []), silenced);
}
