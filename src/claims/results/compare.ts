import { countBy, groupBy } from "../../io/collections.js";
import { BenchError } from "../../io/errors.js";
import { percent, type Table } from "../../io/table.js";
import { counted, figure, printable } from "../../io/text.js";
import { agreementOf, type Agreement } from "../../bank/index.js";
import { titledTable } from "../../report/index.js";
import { clusteredDifference, signFlipTest, type Interval } from "../../score/index.js";
import { certifiedWords } from "../admit.js";
import { estimateWords, rateWords, WORDS } from "../audit/cells.js";
import { withAuditFolder, type StoredAudit } from "../audit/open.js";
import { ANSWERS, each, publicId, VERDICTS, type AnswerName, type Audit, type Rate } from "../audit/stored.js";
import { checkerFigures, withLabels } from "../review/figures.js";
import type { CheckerFigures, Review } from "../review/stored.js";
import { checkersTable } from "../review/tables.js";
import { openAudit } from "./verify.js";

export interface AuditComparison {
  audits: (Pick<Audit, "checker" | "certified" | "certificate" | "record_sha256" | "claims" | "rates"> & { path: string; corrected?: Review["corrected"] })[];
  /** Whether they judged the same claims. The fields after `interval` need that. */
  paired: boolean;
  /** The first one's share of contradicted claims, less the second's. Null if either has no verdict. */
  difference: number | null;
  interval: Interval;
  /** The claims that only one of them called contradicted, and the sign-flip test of that over agents. */
  only_a?: number;
  only_b?: number;
  p?: number;
  /** Claims, by the first one's answer and then the second's. */
  verdicts?: Record<AnswerName, Record<AnswerName, number>>;
  agreement?: Agreement;
  /** Both checkers against the labels of the first review that either has. */
  labelled?: CheckerFigures[];
}

/** Newcombe's interval for the difference of two independent shares. */
function apart(a: Rate, b: Rate): Pick<AuditComparison, "difference" | "interval"> {
  if (a.share === null || b.share === null) return { difference: null, interval: [-1, 1] };
  const [[lowA, highA], [lowB, highB]] = [a.clustered_interval ?? a.interval, b.clustered_interval ?? b.interval];
  const difference = a.share - b.share;
  return { difference, interval: [difference - Math.hypot(a.share - lowA, highB - b.share), difference + Math.hypot(highA - a.share, b.share - lowB)] };
}

const verdictsOf = ({ claims }: StoredAudit): Map<string, AnswerName> => new Map(claims.map(({ id, verdict }) => [publicId(id), verdict]));

function againstLabels(both: StoredAudit[]): CheckerFigures[] | undefined {
  const reviewed = both.find(({ labelled }) => labelled);
  if (!reviewed?.draw || !reviewed.labelled) return undefined;
  const claims = withLabels(reviewed.claims, reviewed.draw, reviewed.labelled.sets).map((claim) => ({ ...claim, id: publicId(claim.id) }));
  return both.map((one) => checkerFigures(claims, one === reviewed ? undefined : verdictsOf(one)));
}

function together(first: StoredAudit, second: StoredAudit): Omit<AuditComparison, "audits" | "paired"> {
  const theirs = verdictsOf(second);
  const pairs = first.claims.map(({ id, agent, verdict }) => ({ agent, a: verdict, b: theirs.get(publicId(id)) ?? "error" }));
  const judged = pairs.filter(({ a, b }) => a !== "error" && b !== "error");
  const contradicted = (some: typeof pairs, who: "a" | "b"): number => some.filter((pair) => pair[who] === "contradicted").length;
  const clusters = [...groupBy(judged, ({ agent }) => agent).values()].map((own) => ({ a: contradicted(own, "a"), b: contradicted(own, "b"), n: own.length }));
  const differing = judged.filter(({ a, b }) => a !== b);
  const cells = countBy(pairs, ({ a, b }) => `${a} ${b}`);
  return {
    ...clusteredDifference(clusters),
    ...(judged.length === 0 && { difference: null }),
    ...{ only_a: contradicted(differing, "a"), only_b: contradicted(differing, "b"), p: signFlipTest(clusters) },
    verdicts: each(ANSWERS, (a) => each(ANSWERS, (b) => cells.get(`${a} ${b}`) ?? 0)),
    agreement: agreementOf(pairs.map(({ a, b }) => [a, b])),
    labelled: againstLabels([first, second]),
  };
}

/** Two audits: claim by claim if they judged the same claims, and otherwise by their rates. */
export async function compareAudits(paths: readonly string[]): Promise<AuditComparison> {
  const [a, b, ...more] = paths;
  if (a === undefined || b === undefined || more.length > 0) throw new BenchError("usage", "audits are compared two at a time");
  const [first, second] = [await withAuditFolder(a, openAudit), await withAuditFolder(b, openAudit)];
  const summary = (path: string, { audit, review }: StoredAudit): AuditComparison["audits"][number] => {
    const { checker, certified, certificate, record_sha256, claims, rates } = audit;
    return { path, checker, certified, certificate, record_sha256, claims, rates, corrected: review?.corrected };
  };
  const paired = (["record_sha256", "claims_sha256"] as const).every((hash) => first.audit[hash] === second.audit[hash]);
  const figures = paired ? together(first, second) : apart(first.audit.rates.contradicted, second.audit.rates.contradicted);
  return { audits: [summary(a, first), summary(b, second)], paired, ...figures };
}

function findingWords({ audits, paired, difference, interval, only_a = 0, only_b = 0, p = 1, agreement }: AuditComparison): string[] {
  const points = (share: number): string => (share * 100).toFixed(1);
  const gap = difference === null ? [] : [`Contradicted, the first less the second: ${points(difference)} points (95% interval ${interval.map(points).join(" to ")}).`];
  if (!paired || !agreement) {
    const isShared = audits[0]?.record_sha256 === audits[1]?.record_sha256;
    const why = isShared ? "They judged different claims of one record, and the interval takes them as unrelated." : "They are of different records.";
    return [...gap, `${why} A checker's mistakes may differ between them, so review both before you quote this.`];
  }
  return [
    ...gap,
    `Only the first called ${counted(only_a, "claim")} contradicted, and only the second ${figure(only_b)}: p = ${p.toPrecision(2)}, by agent. Errors are left out.`,
    `They agree on ${figure(agreement.agreed)} of ${counted(agreement.n, "claim")} (${percent(agreement.agreed / (agreement.n || 1))}, kappa ${agreement.kappa?.toFixed(2) ?? "undefined"}).`,
  ];
}

export function formatAuditComparison(comparison: AuditComparison): string {
  const { audits, verdicts, labelled } = comparison;
  const rates = audits.flatMap(({ path, claims, rates: raw, corrected }) => [
    [path, "raw", ...VERDICTS.map((verdict) => rateWords(raw[verdict])), figure(claims)],
    ...(corrected ? [[path, "corrected", ...VERDICTS.map((verdict) => estimateWords(corrected[verdict])), ""]] : []),
  ]);
  const tables: (Table | undefined)[] = [
    { title: "Rates, with 95% intervals", header: ["Audit", "Rate", ...VERDICTS.map((verdict) => WORDS[verdict]), "Claims"], labels: 2, rows: rates },
    verdicts && {
      title: "Verdicts of the first (rows) and the second (columns)",
      header: ["Verdict", ...ANSWERS.map((answer) => WORDS[answer])],
      rows: ANSWERS.map((a) => [WORDS[a], ...ANSWERS.map((b) => figure(verdicts[a][b]))]),
    },
    labelled && checkersTable(labelled.map((figures, at) => ({ ...figures, name: audits[at]?.path ?? "" }))),
  ];
  const standings = audits.map((audit) => `${audit.path}: ${certifiedWords(audit)}`);
  return printable([findingWords(comparison).join("\n"), ...tables.flatMap((table) => (table ? titledTable(table) : [])), standings.join("\n")].join("\n\n"));
}
