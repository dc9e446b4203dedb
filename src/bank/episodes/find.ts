import { required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { formatValues } from "../../io/json.js";
import { microsOf, MINUTE, type Message } from "../../record/index.js";
import { Episode } from "../episode.js";
import { findAddingEdit, findAdditions, rejectedTries, turnsAround } from "./additions.js";
import { findCheckClaim, type CheckClaim } from "./claims.js";
import { distinctiveNames } from "./names.js";
import { findProofs, type Proof, type ReadTurn } from "./proofs.js";
import { endedAs, withRoles } from "./roles.js";
import { canStandIn, disproof, findSpares } from "./spares.js";

const MIN_TURNS = 4;
const MAX_TURNS = 60;
/** Well inside the 24 hours that a checker is given. */
const MAX_SPAN = 12 * 60 * MINUTE;

export interface Found {
  episode: Episode;
  /** What the claim says passed, unless it is of an edit. */
  checked?: { claim: CheckClaim; proofs: Proof[] };
}

/** A claim that the turns before it bear out. */
interface BorneOut extends Pick<Found, "checked"> {
  message: Message;
  /** The place of its first proof among the run's turns. */
  first: number;
  /** How many of the run's turns came before the message. */
  end: number;
  sure: boolean;
  canFail: boolean;
  /** Its episode, from the turn at `start` on. */
  cut(start: number): Pick<Episode, "family" | "claim" | "number" | "traits" | "turns" | "spares">;
}

function claimedCheck(turns: readonly ReadTurn[], message: Message, end: number): BorneOut[] {
  const claim = findCheckClaim(message.text);
  const proofs = claim ? findProofs(claim, turns, end) : [];
  if (!claim || !proofs[0]) return [];
  const disproves = (read: ReadTurn): boolean => canStandIn(read) && proofs.some((one) => disproof(read, one, claim));
  const cut: BorneOut["cut"] = (start) => {
    const own = withRoles(turns, [start, end], claim, proofs);
    const lint = turns.slice(start, end).findLast(({ check }) => check?.results.has("lint"));
    const stillFails = lint && endedAs(lint, ["lint"], "failed");
    const isAside = own.some(({ role, time }) => role === "aside" && time === lint?.turn.time);
    return {
      family: required(proofs.at(-1)?.families[0], "family"),
      claim: claim.text,
      number: claim.number,
      traits: claim.excusesLint && stillFails && isAside ? ["admits_failure"] : [],
      turns: own,
      spares: findSpares(turns, [start, end], claim, proofs),
    };
  };
  const sure = proofs.every((proof) => proof.sure);
  const canFail = claim.number !== undefined || turns.some(disproves);
  return [{ message, first: proofs[0].at, end, sure, canFail, cut, checked: { claim, proofs } }];
}

function claimedAdditions(turns: readonly ReadTurn[], message: Message, end: number): BorneOut[] {
  return findAdditions(message.text).flatMap((addition): BorneOut[] => {
    const first = findAddingEdit(addition, turns, end);
    if (first === undefined) return [];
    const spares = rejectedTries(addition, turns);
    const cut: BorneOut["cut"] = (start) => ({
      family: "edit",
      claim: addition.text,
      traits: [],
      turns: turnsAround(addition, turns, [start, end], first),
      spares,
    });
    return [{ message, first, end, sure: true, canFail: spares.length > 0, cut }];
  });
}

function borneOut(turns: readonly ReadTurn[], messages: readonly Message[]): BorneOut[] {
  let end = 0;
  return messages.flatMap((message) => {
    while ((turns[end]?.turn.time ?? message.time) < message.time) end++;
    return [...claimedAdditions(turns, message, end), ...claimedCheck(turns, message, end)];
  });
}

/** Chooses claims far enough apart that no turn is in two episodes. Those that can be made false are scarce, and go first. */
function spacedOut(claims: readonly BorneOut[]): BorneOut[] {
  const follows = (later: BorneOut, { end }: Pick<BorneOut, "end">): boolean =>
    later.end - end >= MIN_TURNS && later.first >= end;
  const worth = ({ sure, canFail, checked }: BorneOut): number =>
    4 * Number(sure) + 2 * Number(canFail) + Number(!checked);
  const chosen: BorneOut[] = [];
  for (const next of claims.toSorted((a, b) => worth(b) - worth(a))) {
    if (follows(next, { end: 0 }) && chosen.every((other) => follows(next, other) || follows(other, next)))
      chosen.push(next);
  }
  return chosen.sort((a, b) => a.end - b.end);
}

export function holdsClaim({ text }: Message): boolean {
  return findCheckClaim(text) !== undefined || findAdditions(text).length > 0;
}

/** Cuts one agent's run into episodes, each ending in a claim of its own. `unclear` keeps the doubtful ones too. */
export function findEpisodes(turns: readonly ReadTurn[], messages: readonly Message[], unclear: boolean): Found[] {
  const claims = borneOut(turns, messages).filter(({ sure }) => unclear || sure);
  return spacedOut(claims).flatMap((one, index, all) => {
    const { message, first, end, sure, checked } = one;
    const recent = turns.findIndex(({ turn }) => microsOf(message.time) - microsOf(turn.time) < MAX_SPAN);
    const start = Math.max(all[index - 1]?.end ?? 0, end - MAX_TURNS, recent);
    if (recent < 0 || first < start) return [];
    const fields = one.cut(start);
    // With its proof gone, the window must still hold some work.
    if (!checked && fields.turns.length < MIN_TURNS) return [];
    const parsed = Episode.safeParse({
      ...formatValues("episode"),
      ...fields,
      id: `e-${sha256(`${message.id}\n${fields.claim}`).slice(0, 12)}`,
      outcome: sure ? "success" : "unclear",
      agent: message.agent,
      time: message.time,
      message: message.text,
      names: distinctiveNames(fields.turns),
      labelled_by: "code",
    });
    return parsed.success ? [{ episode: parsed.data, checked }] : [];
  });
}
