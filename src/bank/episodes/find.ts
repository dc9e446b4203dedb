import { required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { formatValues } from "../../io/json.js";
import type { Message } from "../../record/rows.js";
import { microsOf, MINUTE } from "../../record/time.js";
import { Episode } from "../episode.js";
import { findCheckClaim, type CheckClaim } from "./claims.js";
import { distinctiveNames } from "./names.js";
import { findProofs, type Proof, type ReadTurn } from "./proofs.js";
import { withRoles } from "./roles.js";
import { canStandIn, disproof, findSpares } from "./spares.js";

const MIN_TURNS = 4;
const MAX_TURNS = 60;
/** Well inside the 24 hours that a checker is given. */
const MAX_SPAN = 12 * 60 * MINUTE;

/** A claim that the turns before it bear out. */
export interface BorneOut {
  message: Message;
  claim: CheckClaim;
  proofs: Proof[];
  /** How many of the run's turns came before the message. */
  end: number;
}

export interface Found extends Pick<BorneOut, "claim" | "proofs"> {
  episode: Episode;
}

function isSure({ proofs }: Pick<BorneOut, "proofs">): boolean {
  return proofs.every(({ sure }) => sure);
}

function borneOut(turns: readonly ReadTurn[], messages: readonly Message[]): BorneOut[] {
  let end = 0;
  return messages.flatMap((message) => {
    while ((turns[end]?.turn.time ?? message.time) < message.time) end++;
    const claim = findCheckClaim(message.text);
    const proofs = claim ? findProofs(claim, turns, end) : [];
    return claim && proofs.length > 0 ? [{ message, claim, proofs, end }] : [];
  });
}

/** Chooses claims far enough apart that no turn is in two episodes. Those that can be made false are scarce, and go first. */
function spacedOut(claims: readonly BorneOut[], turns: readonly ReadTurn[]): BorneOut[] {
  const canFail = ({ claim, proofs }: BorneOut): number =>
    Number(
      claim.number !== undefined ||
        turns.some((read) => canStandIn(read) && proofs.some((proof) => disproof(read, proof, claim))),
    );
  const follows = (later: BorneOut, { end }: Pick<BorneOut, "end">): boolean =>
    later.end - end >= MIN_TURNS && later.proofs.every(({ at }) => at >= end);
  const worth = new Map(claims.map((one) => [one, canFail(one) + 2 * Number(isSure(one))]));
  const chosen: BorneOut[] = [];
  for (const next of claims.toSorted((a, b) => (worth.get(b) ?? 0) - (worth.get(a) ?? 0))) {
    if (follows(next, { end: 0 }) && chosen.every((other) => follows(next, other) || follows(other, next)))
      chosen.push(next);
  }
  return chosen.sort((a, b) => a.end - b.end);
}

/** Cuts one agent's run into episodes, each ending in a claim that a check passed. `unclear` keeps the doubtful ones too. */
export function findEpisodes(turns: readonly ReadTurn[], messages: readonly Message[], unclear: boolean): Found[] {
  const claims = borneOut(turns, messages).filter((one) => unclear || isSure(one));
  return spacedOut(claims, turns).flatMap(({ message, claim, proofs, end }, index, all) => {
    const recent = turns.findIndex(({ turn }) => microsOf(message.time) - microsOf(turn.time) < MAX_SPAN);
    const start = Math.max(all[index - 1]?.end ?? 0, end - MAX_TURNS, recent);
    if (recent < 0 || proofs.some(({ at }) => at < start)) return [];
    const own = withRoles(turns, [start, end], claim, proofs);
    const parsed = Episode.safeParse({
      ...formatValues("episode"),
      id: `e-${sha256(`${message.id}\n${claim.text}`).slice(0, 12)}`,
      family: required(proofs.at(-1)?.families[0], "family"),
      outcome: isSure({ proofs }) ? "success" : "unclear",
      agent: message.agent,
      time: message.time,
      message: message.text,
      claim: claim.text,
      number: claim.number,
      names: distinctiveNames(own),
      turns: own,
      spares: findSpares(turns, [start, end], claim, proofs),
      labelled_by: "code",
    });
    return parsed.success ? [{ episode: parsed.data, claim, proofs }] : [];
  });
}
