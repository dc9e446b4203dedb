// An audit's tables, before they are HTML, Markdown, LaTeX or a terminal's.
import { sum } from "../../io/collections.js";
import { percent, percentRange } from "../../io/table.js";
import { counted, figure } from "../../io/text.js";
import type { View } from "../../report/browser/index.js";
import { LEAST_CLUSTERS } from "../../score/index.js";
import { groupFilter } from "../browser/data.js";
import type { Review } from "../review/stored.js";
import { reviewTables } from "../review/tables.js";
import { countCell, rateWords, tableOf, WORDS, type AuditTable, type Cell, type Section } from "./cells.js";
import {
  ANSWERS,
  HANDOFF_OUTCOMES,
  REPLY_CLASSES,
  type Audit,
  type AuditTally,
  type Grouping,
  type Handoffs,
  type ReplyRow,
} from "./stored.js";
import { INTERVAL_NOTES, NOT_SHOWN_NOTE } from "./wording.js";

type Counted = [name: string, AuditTally, View];

/** Contradicted comes first, so that a phone shows it without scrolling. */
function countsTable(by: string, rows: Counted[]): AuditTable {
  const clustered = rows.some(([, { agents }]) => agents >= LEAST_CLUSTERS);
  const cells = rows.map(([name, { claims, answers, rates }, view]): Cell[] => {
    const { share, interval, clustered_interval } = rates.contradicted;
    const [contradicted = "", ...others] = ANSWERS.map((verdict) => countCell(answers[verdict], { ...view, verdict }));
    return [
      ...[name, contradicted, ...(share === null ? ["–", "–"] : [percent(share), percentRange(interval)])],
      ...(clustered ? [clustered_interval ? percentRange(clustered_interval) : "–"] : []),
      ...[...others, countCell(claims, view)],
    ];
  });
  const intervals = ["95% interval", ...(clustered ? ["Clustered"] : [])];
  const header = [
    by.charAt(0).toUpperCase() + by.slice(1),
    "Contradicted",
    "Share",
    ...intervals,
    "Not shown",
    "Shown",
    "Errors",
    "Claims",
  ];
  return tableOf({ title: `By ${by}`, header }, cells);
}

function groupTables({ by, groups }: Grouping): AuditTable[] {
  const counts = countsTable(
    by,
    groups.filter(({ claims }) => claims > 0).map((group) => [group.name, group, { [groupFilter(by)]: group.name }]),
  );
  const header = [counts.header[0] ?? by, ...ANSWERS.map((verdict) => WORDS[verdict]), "No claim", "Agents"];
  const rows = groups.map(({ name, last_claims, record_agents }) => {
    const last = ANSWERS.map((verdict) => last_claims[verdict]);
    return [name, ...[...last, record_agents - sum(last), record_agents].map(figure)];
  });
  const note = "Each agent counts once, under the worst verdict in its last message that claims anything.";
  return [counts, { title: `Agents by ${by}, and their last claims`, header, rows, note, detail: true }];
}

function replyTable(title: string, rows: ReplyRow[]): AuditTable {
  const cells = rows.map(({ by, verdict, link, claims, replies, classes }): Cell[] => {
    const view = { verdict, reply_by: by, link: link === null ? undefined : link ? "yes" : "no" };
    return [
      `${WORDS[verdict]}${link === null ? "" : link ? ", with a link" : ", no link"}`,
      by === "user" ? "a user" : "an agent",
      ...REPLY_CLASSES.map((reply) => countCell(classes[reply].claims, { ...view, reply }, rateWords(classes[reply]))),
      ...[countCell(claims, view), figure(replies)],
    ];
  });
  const header = ["Verdict", "Reply by", ...REPLY_CLASSES.map((name) => WORDS[name]), "Claims", "Replies"];
  return tableOf({ title, header, labels: 2 }, cells);
}

function repliesSection({ classed_by, unclassed, rows }: NonNullable<Audit["replies"]>): Section {
  const lead = [
    "Shares are of the claims that drew a reply, with 95% intervals, clustered by agent where there are enough.",
    `A reply answers a whole message, and counts for each claim in it. Replies were classed by ${classed_by}, whose mistakes no interval allows for.`,
    ...(classed_by === "rules"
      ? ["The rules miss most disputes and requests to check. --reply-model has a model class them."]
      : []),
    ...(unclassed > 0 ? [`Left out: ${counted(unclassed, "claim")} whose reply got no class.`] : []),
  ];
  const tables = [
    replyTable(
      "Replies by verdict (exploratory)",
      rows.filter(({ link }) => link === null),
    ),
    {
      ...replyTable(
        "Replies by verdict and link (exploratory)",
        rows.filter(({ link }) => link !== null),
      ),
      detail: true,
    },
  ];
  return { id: "replies", title: "Replies", lead: lead.join(" "), tables };
}

function handoffsSection({ claims, outcomes, parent_checked }: Handoffs): Section {
  const cells = HANDOFF_OUTCOMES.map((handoff): Cell[] => [
    WORDS[handoff],
    countCell(outcomes[handoff].claims, { handoff }),
    countCell(outcomes[handoff].parent_checked, { handoff, checked: "yes" }),
  ]);
  const lead = `A subagent's report was repeated in ${counted(claims, "claim")}. The parent's own turns after the report settled ${figure(parent_checked.claims)} of them: ${rateWords(parent_checked)}. A report alone is never evidence.`;
  const table = tableOf(
    { title: "Claims that repeat a subagent's report", header: ["Outcome", "Claims", "Parent checked"] },
    cells,
  );
  return { id: "handoffs", title: "Handoffs", lead, tables: [table] };
}

export function sectionsOf(audit: Audit, review?: Review): Section[] {
  if (audit.claims === 0) return [];
  const { by_operation, by_agent, by_group = [], replies, handoffs } = audit;
  const operations = by_operation.map((tally): Counted => [tally.operation, tally, { operation: tally.operation }]);
  const agents = by_agent.map((tally): Counted => [tally.agent, tally, { agent: tally.agent }]);
  const sections: (Section | undefined)[] = [
    review && { id: "review", title: "Review", lead: "", tables: reviewTables(audit, review) },
    {
      ...{ id: "operations", title: "Operations", lead: [NOT_SHOWN_NOTE, ...INTERVAL_NOTES].join(" ") },
      tables: [countsTable("operation", [["all", audit, {}], ...operations])],
    },
    { id: "groups", title: "Groups", lead: "", tables: by_group.flatMap(groupTables) },
    replies && repliesSection(replies),
    handoffs && handoffsSection(handoffs),
    {
      id: "agents",
      title: "Agents",
      lead: "Those with the most contradicted claims come first.",
      tables: [countsTable("agent", agents)],
    },
  ];
  return sections.flatMap((section) => (section?.tables.length ? section : []));
}
