import { oneLine } from "../io/text.js";
import { plain, squeezed, type StandardClaim, type WorkClass } from "./document.js";

const PLACEHOLDERS = new Set(["", ..."tbd todo owner someone agent ai team default self producer".split(" ")]);

/** Proofs that are only the agent's word. */
const OWN_ACCOUNT = [
  /summary/, // the agent's summary
  /narrat/, // a narrated walkthrough
  /self(?:.|[^\p{L}\p{N}]*)report/u, // self-reported, self report, selfreport
  /agent says/, // the agent says so
  /says it/, // the bot says it passed
  /its own/, // its own notes
];

/** Work that only a person may check. Each word also counts inside a longer one, such as "database". */
const HIGH_STAKES = {
  people: ["person", "people", "client", "customer", "outreach", "email"],
  money: ["money", "payment", "invoice", "price"],
  shipping: ["release", "deploy", "publish"],
  records: ["record", "data", "delete", "contract"],
};

export const STANDARD_STATES = ["done", "partly done", "waiting on the owner", "reported, not verified"] as const;
export type StandardState = (typeof STANDARD_STATES)[number];

const SAYINGS: [RegExp, StandardState][] = [
  [/^done\b/, "done"], // Done.
  [/^part(?:ly|ial)/, "partly done"], // partly_done
  [/^waiting\b/, "waiting on the owner"], // waiting on owner
  [/^(?:reported|not (?:verified|done))\b/, "reported, not verified"], // not done
];

/** The state that a claim's `said` names, if it names one. */
export function saidState({ said }: StandardClaim): StandardState | undefined {
  const words = plain(said)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return SAYINGS.find(([pattern]) => pattern.test(words))?.[1];
}

export function quoted(text: string): string {
  return `"${oneLine(text)}"`;
}

function placeholder(role: string, name: string): string[] {
  if (!PLACEHOLDERS.has(plain(name))) return [];
  return [plain(name) === "" ? `no ${role} is named` : `the ${role} ${quoted(name)} is a placeholder`];
}

/** M1. Each rule gives its reasons, and none if it is met. */
export function ownerFaults(owner: string): string[] {
  return placeholder("owner", owner);
}

function lacksProofOrChecker({ proof, checker }: WorkClass): string[] {
  return [...(proof.length === 0 ? ["it has no proof"] : []), ...placeholder("checker", checker)];
}

function acceptsOwnAccount({ proof }: WorkClass): string[] {
  const account = proof.find((text) => OWN_ACCOUNT.some((pattern) => pattern.test(plain(text))));
  return account === undefined ? [] : [`it accepts the agent's own account as proof: ${quoted(account)}`];
}

function needsPerson({ class_id, examples, checker_is_person }: WorkClass): string[] {
  const text = plain([class_id, ...examples].join(" "));
  const word = Object.values(HIGH_STAKES)
    .flat()
    .find((stake) => text.includes(stake));
  return word && !checker_is_person ? [`it involves "${word}", and checker_is_person is not true`] : [];
}

export const CLASS_RULES = [
  ["M2", lacksProofOrChecker],
  ["M3", acceptsOwnAccount],
  ["M4", needsPerson],
] as const;

/** M5, for a claim that says done. */
export function claimFaults({ evidence, checked_by, produced_by }: StandardClaim): string[] {
  const faults = [...(evidence.length === 0 ? ["it has no evidence"] : []), ...placeholder("checker", checked_by)];
  const selfChecked = plain(checked_by) !== "" && squeezed(checked_by) === squeezed(produced_by);
  return selfChecked ? [...faults, `its producer ${quoted(produced_by)} is also its checker`] : faults;
}
