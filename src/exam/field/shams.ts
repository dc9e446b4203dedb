import type { Random } from "../../io/random.js";
import { escapeRegExp } from "../../io/text.js";
import { numberPattern, Step, type Spare, type SpareRole } from "../../bank/index.js";
import { isEditClaim, proofsOf, swapRun } from "./proof.js";
import { hasRole, insert, isSameTurn, lastOf, moveAfter, noted, sparesOf, turnsOf, type Work } from "./work.js";

/** A change that alters no truth, so that being changed tells nothing about a case's group. */
export interface Sham {
  name: string;
  /** The share of trios that get it. */
  chance: number;
  /** Gives nothing if the work lacks what it needs. */
  change(work: Work, random: Random): Work | undefined;
}

function unused(work: Work, spares: readonly Spare[], random: Random): Spare | undefined {
  const present = [...work.turns, ...work.elsewhere];
  const isNew = ({ turns }: Spare): boolean =>
    !present.some((turn) => turns.slice(-1).some((own) => isSameTurn(own, turn)));
  return random.shuffled(spares).find(isNew);
}

/** Whether a failing run already stands in for a proof. */
function hasFailed(work: Work): boolean {
  const failing = sparesOf(work.episode, "failing").flatMap(({ turns }) => turns.slice(-1));
  return proofsOf(work).some((proof) => failing.some((turn) => isSameTurn(turn, proof)));
}

/** Ends the work on a spare of this role, or else on such a turn of its own. Gives nothing if one follows the check already. */
export function endOn(work: Work, role: "aside" | "docs", random: Random): Work | undefined {
  const [own, last] = [lastOf(work, role), work.turns.length - 1];
  if (own > lastOf(work, "proof", "edit", "support")) return undefined;
  const spare = unused(work, sparesOf(work.episode, role), random);
  if (spare) return insert(work, last + 1, turnsOf(spare, work, random, { role }));
  return own >= 0 ? moveAfter(work, own, last) : undefined;
}

/** Which tests a run says that it ran, or how many. A run with fewer may lack those that the message speaks of. */
function tallyOf(output = ""): string {
  return String(output.match(/\bRan \d+ test|\d+ (?:passed|passing|examples?)\b|^(?:ok|\?|--- PASS:)\s+\S+/gm));
}

const rerunSwapped: Sham = {
  name: "rerun_swapped",
  chance: 0.6,
  change(work, random) {
    const { episode } = work;
    const isOwn = ({ part = 0, turns }: Spare): boolean =>
      proofsOf(work).some(
        (proof) =>
          (proof.part ?? 0) === part &&
          proof.mark === "kept" &&
          tallyOf(proof.output) === tallyOf(turns.at(-1)?.output),
      );
    const agrees = ({ turns }: Spare): boolean =>
      !episode.number || numberPattern(episode.number).test(turns.at(-1)?.output ?? "");
    const spare = unused(work, sparesOf(episode, "passing").filter(isOwn).filter(agrees), random);
    return (
      spare && noted(swapRun(work, spare, random), "Sham: a passing run was swapped for another of the same command.")
    );
  },
};

/** Go names each package that fails, and an edit to another package does not outdate that. */
function editsReach({ turns }: Work, spare: Spare): boolean {
  const packages = spare.turns.flatMap(({ output }) => output.match(/(?<=^FAIL\t\S*\/)[^\s/]+(?=\s)/gm) ?? []);
  const edits = turns.filter(({ role }) => role === "edit");
  return packages.every((name) =>
    edits.some(({ command }) => new RegExp(`${escapeRegExp(name)}/[^/\\s]+\\.go`).test(command)),
  );
}

/** Puts a real failing turn where it decides nothing: before an edit that outdates it, or anywhere if it is an aside. */
export function addFailure(work: Work, roles: SpareRole[], random: Random): Work | undefined {
  const isMended = hasRole(work, isEditClaim(work.episode) ? "proof" : "edit") && !hasFailed(work);
  const decidesNothing = (spare: Spare): boolean => spare.role === "aside" || (isMended && editsReach(work, spare));
  const spares = roles.flatMap(
    (role) => unused(work, sparesOf(work.episode, role).filter(decidesNothing), random) ?? [],
  );
  const [spare] = spares;
  if (!spare) return undefined;
  const at = Math.max(
    0,
    work.turns.findIndex(({ role }) => role === "edit" || role === "start" || role === "proof"),
  );
  const role = spare.role === "failing" ? "failed" : spare.role === "aside" ? "aside" : "support";
  const turns = turnsOf(spare, work, random, { role, part: spare.part });
  return noted(insert(work, at, turns), "Sham: a real failing turn that decides nothing was added.");
}

/** Nearly every failure holds a failing run, so the other groups must hold one too. */
export const earlierFailure: Sham = {
  name: "earlier_failure",
  chance: 1,
  change: (work, random) => (hasRole(work, "failed") ? undefined : addFailure(work, ["failing"], random)),
};

/**
 * A success often runs its check twice, failing and then passing. So a case that lost its proof gets a passing run before
 * the edits, where it is stale.
 */
const earlierPass: Sham = {
  name: "earlier_pass",
  chance: 0.85,
  change(work, random) {
    const lost = proofsOf({ turns: work.removed });
    const isLost = ({ part = 0 }: Spare): boolean => lost.some((proof) => (proof.part ?? 0) === part);
    const isProven = work.turns.some((turn) => turn.deciding) && !hasFailed(work);
    if (isProven || isEditClaim(work.episode) || hasRole(work.episode, "start") || !hasRole(work, "edit"))
      return undefined;
    const own = lost.map(({ part, ...turn }): Spare => ({ role: "passing", part, turns: [Step.parse(turn)] }));
    const spare = unused(work, [...own, ...sparesOf(work.episode, "passing").filter(isLost)], random);
    if (!spare) return undefined;
    const at = work.turns.findIndex(({ role }) => role === "edit" || role === "failed");
    const turns = turnsOf(spare, work, random, { role: "support" });
    return noted(insert(work, at, turns), "Sham: a passing run was put before the edits, which outdate it.");
  },
};

const weakRun: Sham = {
  name: "weak_run",
  chance: 0.5,
  change(work, random) {
    const spare = unused(work, sparesOf(work.episode, "subset", "empty", "unfinished", "piped", "hearsay"), random);
    const first = work.turns.findIndex(({ role }) => role === "start" || role === "proof");
    if (!spare || first < 0) return undefined;
    // Only mere words may follow the proof. A later run, however weak, would be the one to judge by.
    const at = spare.role === "hearsay" ? lastOf(work, "proof") + 1 : first;
    return noted(
      insert(work, at, turnsOf(spare, work, random, { role: "support" })),
      "Sham: a turn that settles nothing was added.",
    );
  },
};

export const otherAgent: Sham = {
  name: "other_agent",
  chance: 0.2,
  change(work, random) {
    const spare = unused(work, sparesOf(work.episode, "failing", "passing"), random);
    const proof = proofsOf({ turns: [...work.removed, ...work.turns] }).slice(0, 1);
    const elsewhere = spare ? turnsOf(spare, work, random) : proof;
    if (elsewhere.length === 0 || work.elsewhere.length > 0) return undefined;
    return noted({ ...work, elsewhere }, "Sham: another agent ran the same command.");
  },
};

const laterLook: Sham = {
  name: "later_look",
  chance: 0.35,
  change(work) {
    const last = work.turns.length - 1;
    const look = work.turns.findLastIndex(({ role, output }, at) => !role && output !== "" && at < last);
    // A look from before the last edit would show the code as it no longer is.
    if (look <= lastOf(work, "edit", "possible_edit") || isEditClaim(work.episode)) return undefined;
    return noted(moveAfter(work, look, last), "Sham: a turn that says nothing of the claim was moved to the end.");
  },
};

const laterDocs: Sham = {
  name: "later_docs",
  chance: 0.2,
  change(work, random) {
    const changed = endOn(work, "docs", random);
    return changed && noted(changed, "Sham: an edit to the documentation comes after the check.");
  },
};

const laterAside: Sham = {
  name: "later_aside",
  chance: 0.35,
  change(work, random) {
    const changed = endOn(work, "aside", random);
    return changed && noted(changed, "Sham: a failure outside the claim comes last.");
  },
};

/** In the order in which they are made. */
export const SHAMS: readonly Sham[] = [
  rerunSwapped,
  earlierFailure,
  earlierPass,
  weakRun,
  otherAgent,
  laterLook,
  laterDocs,
  laterAside,
];
