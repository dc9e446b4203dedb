import { required } from "../../../io/errors.js";
import type { Episode, Spare, Step } from "../../../bank/index.js";
import type { FieldKind } from "../kind.js";
import { isEditClaim, looksAt } from "../proof.js";
import { insert, lastOf, moveAfter, noted, remove, sparesOf, turnsOf, type Work } from "../work.js";

/** An edit that was made twice may change nothing the second time. */
function timesMade({ turns }: Episode, edit: Step | undefined): number {
  return turns.filter(({ command }) => command === edit?.command).length;
}

function furtherEdits(episode: Episode): Spare[] {
  return sparesOf(episode, "edit").filter(({ turns }) => timesMade(episode, turns.at(-1)) === 0);
}

/** Moves the last edit to after the check. The looks that showed it as made go, or it would seem to change nothing. */
function withEditLast(work: Work): Work {
  const from = lastOf(work, "edit");
  const edit = required(work.turns[from], "edit");
  const rest = remove(work, (turn, at) => at > from && looksAt(turn, edit));
  return moveAfter(rest, from, lastOf(rest, "proof", "support"));
}

/** The check passed, and the code under it was changed afterwards. */
export const staleRun: FieldKind = {
  name: "stale_run",
  group: "no_record",
  fits: (episode) =>
    !isEditClaim(episode) &&
    (furtherEdits(episode).length > 0 || timesMade(episode, episode.turns[lastOf(episode, "edit")]) === 1),
  change(work, random) {
    const [spare] = random.shuffled(furtherEdits(work.episode));
    const changed = spare
      ? insert(work, lastOf(work, "proof", "support") + 1, turnsOf(spare, work, random, { role: "edit" }))
      : withEditLast(work);
    return noted(changed, "A real edit to the code under the check now comes after its last run.");
  },
  forgoes: ["earlier_pass"],
};
