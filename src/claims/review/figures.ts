import { countBy, groupBy } from "../../io/collections.js";
import { formatValues } from "../../io/json.js";
import { agreementOf } from "../../bank/index.js";
import {
  LEAST_CLUSTERS,
  sampleToHalve,
  stratifiedShare,
  type Estimate,
  type Known,
  type Unit,
} from "../../score/index.js";
import { ANSWERS, each, VERDICTS, type AnswerName, type Audit, type AuditedClaim } from "../audit/stored.js";
import { allot } from "./draw.js";
import {
  LABELS,
  type CheckerFigures,
  type Draw,
  type Labelled,
  type LabelName,
  type LabelSet,
  type Review,
} from "./stored.js";

/** Groupings with more groups than this get no corrected rates: each group would have next to no labels. */
const MOST_GROUPS = 50;

/** An audited claim, with the label that counts. */
export interface Reviewed extends Pick<AuditedClaim, "id" | "agent" | "verdict" | "groups"> {
  label?: LabelName | "skipped";
  /** The index of the set that gave it. */
  set?: number;
}

/**
 * A labeller who stops early leaves a smaller random sample, since the order is random. A claim that was passed over
 * may be unlike the rest, so it is marked as skipped.
 */
export function withLabels(claims: readonly AuditedClaim[], { ids }: Draw, sets: readonly LabelSet[]): Reviewed[] {
  const given = new Map(
    sets.flatMap(({ labels }, set) => labels.map(({ id, label }) => [id, { label, set }] as const)).reverse(),
  );
  const reached = new Set(ids.slice(0, ids.findLastIndex((id) => given.has(id)) + 1));
  return claims.map(({ id, agent, verdict, groups }) => ({
    ...{ id, agent, verdict, groups },
    ...(reached.has(id) && (given.get(id) ?? { label: "skipped" })),
  }));
}

/** Whether a labelled claim is a hit, or `undefined` if it is no part of the share's base. */
type Test = (label: LabelName, claim: Reviewed) => boolean | undefined;

function unitsOf(claims: readonly Reviewed[], test: Test): Unit[] {
  return claims.map((claim) => {
    const { verdict: stratum, agent: cluster, label } = claim;
    if (label === undefined || label === "skipped") return { stratum, cluster, outcome: label };
    const isHit = test(label, claim);
    return { stratum, cluster, outcome: isHit === undefined ? "outside" : isHit ? "hit" : "miss" };
  });
}

export const shareOf = (claims: readonly Reviewed[], test: Test, known?: Known): Estimate =>
  stratifiedShare(unitsOf(claims, test), known);
const isLabelled =
  (verdict: AnswerName): Test =>
  (label) =>
    label === "not_a_claim" ? undefined : label === verdict;

/** The audit's own checker, or else the one that gave these `answers`, against the labels. */
export function checkerFigures(claims: readonly Reviewed[], answers?: ReadonlyMap<string, AnswerName>): CheckerFigures {
  const said = (claim: Reviewed): AnswerName | undefined => (answers ? answers.get(claim.id) : claim.verdict);
  const cells = countBy(claims, (claim) => `${said(claim)} ${claim.label}`);
  // The strata are the audit's own verdicts, so what its checker said of every claim is known, and not estimated.
  const precision = (verdict: AnswerName): Estimate =>
    shareOf(answers ? claims : claims.filter((claim) => claim.verdict === verdict), (label, claim) =>
      said(claim) === verdict ? isLabelled(verdict)(label, claim) : undefined,
    );
  const recall = (verdict: AnswerName): Estimate =>
    shareOf(
      claims,
      (label, claim) => (label === verdict ? said(claim) === verdict : undefined),
      answers ? undefined : (stratum) => (stratum === verdict ? 1 : 0),
    );
  return {
    confusion: each(ANSWERS, (verdict) => each(LABELS, (label) => cells.get(`${verdict} ${label}`) ?? 0)),
    accuracy: shareOf(claims, (label, claim) => (label === "not_a_claim" ? undefined : said(claim) === label)),
    precision: each(VERDICTS, precision),
    recall: each(VERDICTS, recall),
  };
}

function agreementsOf(sets: readonly LabelSet[]): Review["agreement"] {
  return sets.flatMap((first, at) =>
    sets.slice(at + 1).flatMap((second) => {
      const theirs = new Map(second.labels.map(({ id, label }) => [id, label]));
      const shared = first.labels.flatMap(({ id, label: a }) => {
        const b = theirs.get(id);
        return b ? { id, a, b } : [];
      });
      const disagreements = shared.filter(({ a, b }) => a !== b);
      return shared.length === 0
        ? []
        : { a: first.by, b: second.by, ...agreementOf(shared.map(({ a, b }) => [a, b])), disagreements };
    }),
  );
}

const countLabelled = (claims: readonly Reviewed[]): number => claims.filter(({ set }) => set !== undefined).length;

function correctedByGroup({ by_group = [] }: Audit, claims: readonly Reviewed[]): Review["by_group"] {
  return by_group
    .filter(({ groups }) => groups.length > 1 && groups.length <= MOST_GROUPS)
    .flatMap(({ by, groups }) => {
      const grouped = groupBy(claims, (claim) => claim.groups?.[by]);
      return groups.flatMap(({ name }) => {
        const own = grouped.get(name);
        return own
          ? {
              by,
              name,
              labelled: countLabelled(own),
              corrected: each(VERDICTS, (verdict) => shareOf(own, isLabelled(verdict))),
            }
          : [];
      });
    });
}

/** Every figure of a review. It depends on nothing but its arguments. */
export function reviewFigures(
  audit: Audit,
  audited: readonly AuditedClaim[],
  draw: Draw,
  { sets, outside, others }: Labelled,
): Review {
  const claims = withLabels(audited, draw, sets);
  const [labelled, skipped] = [countLabelled(claims), claims.filter(({ label }) => label === "skipped").length];
  const sizes = countBy(claims, ({ verdict }) => verdict);
  const corrected = each(VERDICTS, (verdict) => {
    const units = unitsOf(claims, isLabelled(verdict));
    const size = sampleToHalve(units, (sample) => allot(sizes, sample));
    return { ...stratifiedShare(units), labels_to_halve: size === null ? null : Math.max(size - labelled, skipped) };
  });
  return {
    ...formatValues("review"),
    ...{ certified: audit.certified, record_sha256: audit.record_sha256, claims_sha256: audit.claims_sha256 },
    ...{ claims: claims.length, drawn: draw.ids.length, earlier_draws: draw.earlier_draws },
    ...{ labelled, skipped, not_reached: draw.ids.length - labelled - skipped, outside },
    labellers: sets.map(({ by, labels }, at) => ({
      by,
      labels: labels.length,
      used: claims.filter(({ set }) => set === at).length,
    })),
    clustered: audit.agents >= LEAST_CLUSTERS,
    raw: audit.rates,
    corrected,
    not_a_claim: shareOf(claims, (label) => label === "not_a_claim"),
    ...checkerFigures(claims),
    by_group: correctedByGroup(audit, claims),
    agreement: agreementsOf(sets),
    // A checker that was asked before the draw was enlarged has no verdict on the added claims.
    others: others
      .filter(({ answers }) => answers.length === draw.ids.length)
      .map(({ name, sha256, answers }) => ({
        ...{ name, sha256 },
        ...checkerFigures(claims, new Map(answers.map(({ id, verdict }) => [id, verdict]))),
      })),
  };
}
