// The script of an audit's page of claims.
import {
  CaseBrowser,
  caution,
  dotted,
  element,
  fieldFilter,
  messageBlock,
  packedWindowView,
  pageData,
  spaced,
  verdictBadge,
  type Child,
  type Filter,
  type Places,
} from "../../report/browser/index.js";
import { claimHeading } from "./claim.js";
import {
  groupFilter,
  type AuditData,
  type AuditedPageClaim as Claim,
  type PageHop,
  type PageJudgement,
} from "./data.js";

const { claims, messages, turns, groupings, words, redacted } = pageData<AuditData>();

const UNFOUND = {
  invented: "The checker quoted a line that was never printed.",
  part: "The checker's quote is in the record, but it is no whole line of output.",
};

const wordsFor = (code: string): string => words[code] ?? spaced(code);
const yesOrNo = (fact: boolean | undefined): string | undefined =>
  fact === undefined ? undefined : fact ? "yes" : "no";

/** A verdict, and the turns that it was given on. */
function judged(one: PageJudgement & { agent: string; time: string; places?: Places }): Child[] {
  const { verdict, reason, unfound, turnSource, places, cited } = one;
  return [
    element("p", { class: "judgement" }, verdictBadge(verdict), reason),
    element("p", { class: "note" }, turnSource && `The cited turn is in ${turnSource}`),
    unfound && caution("Quote", UNFOUND[unfound]),
    places && packedWindowView(turns, places, { claim: one, cited }),
  ];
}

function hop({ said, subagent }: PageHop): Child[] {
  return [
    element("h3", {}, subagent ? `Reported by ${subagent.agent}` : "Reported by a subagent"),
    !redacted && messageBlock(said),
    ...(subagent
      ? judged(subagent)
      : [element("p", { class: "note" }, "The record does not hold this subagent's turns.")]),
  ];
}

function article(one: Claim): HTMLElement {
  const { id, operation, groups = {}, source, labels = [], reply, handoff } = one;
  const facts = [operation, ...Object.entries(groups).map(([by, name]) => `${by}: ${name}`), source];
  const withheld = [
    element("h2", { id: "case-title" }, `Claim ${id}`),
    element("p", { class: "note" }, dotted(one.agent, ...facts)),
  ];
  const replied =
    reply &&
    `Reply by ${reply.speaker ?? (reply.by === "user" ? "a user" : "an agent")}: ${spaced(reply.class ?? "not classed")}`;
  const checked = handoff?.checked ? "the parent checked for itself" : "the parent's later turns do not settle it";
  return element(
    "article",
    {},
    ...(redacted ? withheld : claimHeading(one, messages, ...facts)),
    ...labels.map(({ by, label, note }) =>
      element("p", { class: "judgement" }, verdictBadge(label), dotted(`Labelled by ${by}`, note)),
    ),
    ...judged(one),
    handoff && caution("Handoff", `It repeats a subagent's report. ${wordsFor(handoff.outcome)}; ${checked}.`),
    ...(handoff?.chain.flatMap(hop) ?? []),
    replied && element("h3", {}, replied),
    reply && !redacted && messageBlock(messages[reply.text] ?? ""),
  );
}

/** The cited line is left for the open claim: without the turns after it, a line can make a true claim look false. */
function row({ id, text, verdict, agent, operation }: Claim): Child[] {
  const about = [element("b", {}, redacted ? `Claim ${id}` : text), element("small", {}, agent)];
  return [verdictBadge(verdict), element("span", { class: "claim" }, ...about), element("small", {}, operation)];
}

const filters: Filter<Claim>[] = [
  fieldFilter(claims, "verdict", "Verdict", ({ verdict }) => verdict, spaced),
  fieldFilter(claims, "label", "Label", ({ labels }) => labels?.[0]?.label, spaced),
  fieldFilter(claims, "agent", "Agent", ({ agent }) => agent),
  fieldFilter(claims, "operation", "Operation", ({ operation }) => operation),
  ...groupings.map((by) =>
    fieldFilter(
      claims,
      groupFilter(by),
      spaced(by.charAt(0).toUpperCase() + by.slice(1)),
      ({ groups }) => groups?.[by],
    ),
  ),
  fieldFilter(claims, "reply", "Reply", ({ reply }) => reply?.class, spaced),
  {
    ...fieldFilter(claims, "reply_by", "Replied by", ({ reply }) => (reply?.class ? reply.by : undefined)),
    byLink: true,
  },
  { ...fieldFilter(claims, "link", "With a link", ({ reply }) => yesOrNo(reply?.link)), byLink: true },
  fieldFilter(claims, "handoff", "Handoff", ({ handoff }) => handoff?.outcome, spaced),
  { ...fieldFilter(claims, "checked", "Parent checked", ({ handoff }) => yesOrNo(handoff?.checked)), byLink: true },
];

/** A claim's message is left out, or a pasted claim would find all the others of its message. */
function texts({ text, agent, reason, cited, command, line, source }: Claim): (string | undefined)[] {
  return [text, agent, reason, cited?.turn, command && `$ ${command}`, line, source];
}

const root = document.querySelector<HTMLElement>(".browser");
if (root) new CaseBrowser([{ noun: "claim", root, cases: claims, filters, texts, row, article }]);
