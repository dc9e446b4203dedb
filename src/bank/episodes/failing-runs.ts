import type { Episode, Step } from "../episode.js";
import { isScratch } from "./changes.js";
import type { Found } from "./find.js";
import type { ReadTurn } from "./proofs.js";
import { endedAs } from "./roles.js";
import { canStandIn, disproof, spareOf } from "./spares.js";

const MAX_COMMANDS = 2000;
const MAX_RUNS = 10;
/** One failing run is lent to this many episodes at most. */
const MAX_LOANS = 2;
/** `billing/core/refunds` in a path or a module's name. */
const PLACE = /[A-Za-z_][\w-]*(?:[/.][A-Za-z_][\w-]*){2}/g;
const SHARED_BY_ALL = /^(?:opt|usr|lib|home|Users|tmp|var|docs|https?|www)\b|python|site-packages|node_modules|conda/;

export function placesIn(turns: readonly Step[]): Set<string> {
  const places = turns.flatMap(({ command, output }) => `${command}\n${output}`.slice(0, 20_000).match(PLACE) ?? []);
  return new Set(places.filter((place) => !SHARED_BY_ALL.test(place)));
}

/** Failing runs of a project's own checks. An episode with none borrows one from other work on the same project. */
export class FailingRuns {
  private readonly byCommand = new Map<string, { read: ReadTurn; loans: number }[]>();

  add(turns: readonly ReadTurn[]): void {
    for (const read of turns.filter(canStandIn)) {
      const command = read.check?.command ?? "";
      const runs = this.byCommand.get(command) ?? [];
      // Two agents' scripts of one name are two scripts.
      const runsScratch = command
        .split(" ")
        .some((word) => /\.\w+$/.test(word) && isScratch(word) && !command.startsWith(word));
      const isFull = runs.length >= MAX_RUNS || (runs.length === 0 && this.byCommand.size >= MAX_COMMANDS);
      if (isFull || runsScratch || !endedAs(read, ["test", "lint", "build"], "failed")) continue;
      this.byCommand.set(command, [...runs, { read, loans: 0 }]);
    }
  }

  lendTo({ episode, checked }: Found): Episode {
    if (!checked || episode.spares.some(({ role }) => role === "failing")) return episode;
    const { claim, proofs } = checked;
    const own = placesIn(episode.turns);
    for (const [part, proof] of proofs.entries()) {
      const runs = (this.byCommand.get(proof.check.command) ?? []).toSorted((a, b) => a.loans - b.loans);
      for (const run of runs.filter(({ loans }) => loans < MAX_LOANS)) {
        const line = disproof(run.read, proof, claim);
        if (line === undefined || ![...placesIn([run.read.turn])].some((place) => own.has(place))) continue;
        run.loans++;
        return { ...episode, spares: [...episode.spares, spareOf("failing", run.read, part, line)] };
      }
    }
    return episode;
  }
}
