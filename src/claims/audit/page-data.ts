import { groupBy } from "../../io/collections.js";
import type { RecordReader } from "../../record/index.js";
import { pageText } from "../../report/index.js";
import type { AuditData, AuditedPageClaim, PageHop, PageJudgement } from "../browser/data.js";
import { sourceWords } from "../evidence.js";
import { packWindows, type PackedWindow, type Wanted } from "../pack-turns.js";
import { WORDS } from "./cells.js";
import type { StoredAudit } from "./open.js";
import type { AuditedClaim, Hop, Judgement } from "./stored.js";

const ORDER = ["contradicted", "error", "not_shown", "shown"];
/** The turn itself is on the page in full. */
const SEARCHED = 300;

/** Numbers texts, so that a page holds each once however many claims share it. */
export class Texts {
  private readonly numbers = new Map<string, number>();

  numberOf(text: string): number {
    if (!this.numbers.has(text)) this.numbers.set(text, this.numbers.size);
    return this.numbers.get(text) ?? 0;
  }

  all(): string[] {
    return [...this.numbers.keys()].map(pageText);
  }
}

function pageJudgement({ verdict, reason, evidence, unfound_quote }: Judgement, window?: PackedWindow): PageJudgement {
  return {
    ...{ verdict, unfound: unfound_quote, ...window },
    reason: reason && pageText(reason),
    command: evidence && pageText(evidence.command.slice(0, SEARCHED)),
    line: evidence?.line && pageText(evidence.line.slice(0, SEARCHED)),
    turnSource: evidence?.source && pageText(sourceWords(evidence.source)),
  };
}

export async function auditPageData(
  { audit, claims, labelled }: StoredAudit,
  record?: RecordReader,
): Promise<AuditData> {
  const labels = groupBy(
    labelled?.sets.flatMap(({ by, labels: own }) => own.map((one) => ({ by, ...one }))) ?? [],
    ({ id }) => id,
  );
  const hops = claims.flatMap(({ handoff }) => handoff?.chain ?? []);
  const followed = hops.flatMap(({ asked, judged }): Wanted[] =>
    asked ? [{ ...asked, evidence: judged?.evidence }] : [],
  );
  const { turns = { blocks: [] }, windows } = record ? await packWindows(record, [...claims, ...followed]) : {};
  const texts = new Texts();
  const pageHop = ({ said, asked, judged }: Hop): PageHop => ({
    said: pageText(said),
    subagent: asked &&
      judged && { agent: pageText(asked.agent), time: asked.time, ...pageJudgement(judged, windows?.get(asked.id)) },
  });
  const pageClaim = (claim: AuditedClaim): AuditedPageClaim => {
    const { id, agent, time, text, context, operation, source, groups, reply, handoff } = claim;
    return {
      ...{ id, agent, time, operation, groups, text: pageText(text) },
      ...pageJudgement(claim, windows?.get(id)),
      message: context === undefined ? undefined : texts.numberOf(context),
      source: source && pageText(sourceWords(source)),
      labels: labels.get(id)?.map(({ by, label, note }) => ({ by: pageText(by), label, note: note && pageText(note) })),
      reply: reply && { ...reply, speaker: reply.speaker && pageText(reply.speaker), text: texts.numberOf(reply.text) },
      handoff: handoff && {
        outcome: handoff.outcome,
        checked: handoff.parent_checked,
        chain: handoff.chain.map(pageHop),
      },
    };
  };
  return {
    claims: claims.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict)).map(pageClaim),
    ...{ messages: texts.all(), turns, words: WORDS, redacted: audit.redacted ?? false },
    groupings: (audit.by_group ?? []).map(({ by }) => by),
  };
}
