// Each function here builds a new value from the fields that may be published. None copies text from the record.
import { WITHHELD } from "../../formats/result.js";
import { formatValues } from "../../io/json.js";
import { formatTime } from "../../record/index.js";
import { OPERATIONS } from "../../checker/reading/index.js";
import { KNOWN } from "../../report/index.js";
import { tallyGrouping, UNKNOWN } from "../audit/groups.js";
import type { StoredAudit } from "../audit/open.js";
import { publicId, type Audit, type AuditedClaim } from "../audit/stored.js";
import { breakDown, tallyClaims } from "../audit/tally.js";
import { reviewFigures } from "../review/figures.js";
import type { Draw, Labelled } from "../review/stored.js";
import { isModel } from "../review/wording.js";

const NO_TIME = formatTime(0);
const OPERATION_NAMES = new Set([...OPERATIONS.map(({ name }) => name), "other"]);
/** Group names that tell nothing of a record's text. */
const PLAIN_GROUP = new RegExp(`^(?:${UNKNOWN}|true|false|yes|no|\\d{1,3}|claude-code|codex|mini-swe-agent|swe-agent|openhands)$`);

/** Gives each name a numbered stand-in, in a series for each prefix. */
function standIns(): (prefix: string, name: string) => string {
  const series = new Map<string, Map<string, string>>();
  return (prefix, name) => {
    const given = series.get(prefix) ?? new Map<string, string>();
    const standIn = given.get(name) ?? `${prefix}-${given.size + 1}`;
    series.set(prefix, given.set(name, standIn));
    return standIn;
  };
}
type StandIn = ReturnType<typeof standIns>;

const groupName = (standIn: StandIn, by: string, name: string): string => (PLAIN_GROUP.test(name) ? name : standIn(by, name));

/** Built-ins keep their names. Any other label may hold a path or an argument. */
function checkerName({ name, sha256 }: { name: string; sha256: string }): string {
  const isOurs = (word: string): boolean => word === "" || KNOWN.checkers.has(word.replace(/@\d{1,4}$/, "")) || KNOWN.pairRules.has(word);
  return name.split(/[(), ]/).every(isOurs) ? name : `checker-${sha256.slice(0, 8)}`;
}

function redactCertificate(certificate: Audit["certificate"]): Audit["certificate"] {
  const bank = certificate?.public_bank;
  if (!certificate || !bank || KNOWN.banks.has(bank)) return certificate;
  return { ...certificate, public_bank: WITHHELD, cautions: certificate.cautions.map((caution) => caution.replaceAll(bank, WITHHELD)) };
}

function redactClaims(claims: readonly AuditedClaim[], certificate: Audit["certificate"], standIn: StandIn): AuditedClaim[] {
  // Times keep only their order, which says which claims were an agent's last, and which drew one reply.
  const times = [...new Set(claims.flatMap(({ time, reply }) => [time, ...(reply ? [reply.time] : [])]))].sort();
  const ranks = new Map(times.map((time, at) => [time, formatTime(at)]));
  const terms = certificate && { seal: certificate.seal, profile: certificate.profile, isolation: certificate.isolation, public_bank: certificate.public_bank };
  return claims.map(({ id, agent, time, operation, verdict, score, groups, reply, handoff, certified, record_sha256 }) => ({
    ...formatValues("audited-claim"),
    ...{ id: publicId(id), agent: standIn("agent", agent), time: ranks.get(time) ?? NO_TIME, text: WITHHELD },
    operation: OPERATION_NAMES.has(operation) ? operation : standIn("operation", operation),
    ...{ verdict, score, certified, certificate: terms, record_sha256 },
    groups: groups && Object.fromEntries(Object.entries(groups).map(([by, name]) => [by, groupName(standIn, by, name)])),
    reply: reply && { by: reply.by, time: ranks.get(reply.time) ?? NO_TIME, text: WITHHELD, class: reply.class, link: reply.link },
    handoff: handoff && { outcome: handoff.outcome, parent_checked: handoff.parent_checked, chain: [] },
  }));
}

function redactDraw({ verdicts_sha256, seed_sha256, steps, earlier_draws, strata, ids }: Draw): Draw {
  return { ...formatValues("review-draw"), verdicts_sha256, seed_sha256, steps, earlier_draws, strata, ids: ids.map(publicId) };
}

function redactLabelled({ sets, outside, others }: Labelled, standIn: StandIn): Labelled {
  return {
    ...formatValues("review-labels"),
    sets: sets.map(({ by, labels }) => ({
      by: standIn(isModel(by) ? "model:withheld" : "labeller", by),
      labels: labels.map(({ id, label }) => ({ id: publicId(id), label })),
    })),
    outside,
    others: others.map((other) => ({
      ...{ name: checkerName(other), sha256: other.sha256 },
      answers: other.answers.map(({ id, verdict }) => ({ id: publicId(id), verdict })),
    })),
  };
}

/** The same audit and review with no words but our own, the names of the columns grouped by, and a `label` given for it. */
export function redactAudit(stored: StoredAudit, label?: string): StoredAudit {
  const { checker, certified, record_sha256, record, found, sample, claims_sha256, joined_sha256, by_group, replies, handoffs } = stored.audit;
  const standIn = standIns();
  const certificate = redactCertificate(stored.audit.certificate);
  const claims = redactClaims(stored.claims, certificate, standIn);
  const audit: Audit = {
    ...formatValues("audit"),
    status: "complete",
    checker: { name: label ?? checkerName(checker), sha256: checker.sha256, isolation: checker.isolation },
    ...{ certified, certificate, record_sha256, record, claims_sha256, joined_sha256, handoffs },
    found: { ...found, model: found.model && WITHHELD },
    sample: sample && { size: sample.size, seed: /^\d{1,9}$/.test(sample.seed) ? sample.seed : WITHHELD },
    ...tallyClaims(claims),
    ...breakDown(claims),
    by_group: by_group?.map(({ by, groups }) =>
      tallyGrouping(by, new Map(groups.map(({ name, record_agents }) => [groupName(standIn, by, name), record_agents])), claims),
    ),
    replies: replies && { ...replies, classed_by: replies.classed_by === "rules" ? "rules" : `model:${WITHHELD}` },
    redacted: true,
  };
  const draw = stored.draw && redactDraw(stored.draw);
  const labelled = stored.labelled && redactLabelled(stored.labelled, standIn);
  return { audit, claims, draw, labelled, review: draw && labelled && reviewFigures(audit, claims, draw, labelled) };
}
