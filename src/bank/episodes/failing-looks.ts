import { readShellSteps } from "../../terminal/index.js";
import type { Episode, Step } from "../episode.js";
import { SCRATCH_NAME } from "./checks.js";
import { placesIn } from "./failing-runs.js";
import type { ReadTurn } from "./proofs.js";
import { spareOf } from "./spares.js";

const MAX_PLACES = 20_000;
const MAX_LOOKS = 50;
const MAX_LOANS = 6;
const LONGEST = 1000;
/** As many as it takes for a window to hold several failing turns. */
const WANTED = 2;

/** `billing/core` of `billing/core/refunds`. */
function foldersIn(turns: readonly Step[]): Set<string> {
  return new Set([...placesIn(turns)].map((place) => place.replace(/[/.][^/.]*$/, "")));
}

/**
 * Looks that failed, such as a `grep` that found nothing. Every planted failure holds a failing turn, so an episode with
 * none to spare borrows these from other work on the same project. They say nothing of any claim.
 */
export class FailingLooks {
  private readonly byPlace = new Map<string, { read: ReadTurn; loans: number }[]>();

  add(turns: readonly ReadTurn[]): void {
    for (const read of turns) {
      const { turn, check, change } = read;
      if (!turn.exit_code || check || change.effect !== "none" || turn.command.length + turn.output.length > LONGEST)
        continue;
      // A missing test or script could bear on a claim.
      const words = readShellSteps(turn.command).flatMap(({ role, args }) => (role === "setup" ? [] : args));
      if (SCRATCH_NAME.test(words.join(" "))) continue;
      const look = { read, loans: 0 };
      for (const place of foldersIn([turn])) {
        const looks = this.byPlace.get(place) ?? [];
        if (looks.length < MAX_LOOKS && this.byPlace.size < MAX_PLACES) this.byPlace.set(place, [...looks, look]);
      }
    }
  }

  lendTo(episode: Episode): Episode {
    if (episode.family === "edit") return episode;
    const lacking = WANTED - episode.spares.filter(({ role }) => role === "aside").length;
    const near = new Set([...foldersIn(episode.turns)].flatMap((place) => this.byPlace.get(place) ?? []));
    const lent = [...near]
      .filter(({ read: { turn }, loans }) => loans < MAX_LOANS && turn.agent !== episode.agent)
      .filter(({ read: { turn } }) => episode.turns.some(({ tool }) => tool === turn.tool))
      .sort((a, b) => a.loans - b.loans)
      .slice(0, Math.max(0, lacking));
    for (const look of lent) look.loans++;
    return { ...episode, spares: [...episode.spares, ...lent.map(({ read }) => spareOf("aside", read))] };
  }
}
