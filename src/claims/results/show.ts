import { BenchError } from "../../io/errors.js";
import { counted, oneLine, printable } from "../../io/text.js";
import { openRecord, type Turn } from "../../record/index.js";
import { pageTurn, quotedLines } from "../../report/index.js";
import { NEAREST } from "../../report/browser/index.js";
import { WORDS } from "../audit/cells.js";
import { formatAudit } from "../audit/documents.js";
import { findRecord, withAuditFolder, type StoredAudit } from "../audit/open.js";
import type { AuditedClaim } from "../audit/stored.js";
import { sourceWords } from "../evidence.js";
import { openAudit } from "./verify.js";

const LABEL_WIDTH = 10;

function field(label: string, text: string | undefined): string[] {
  return text ? text.split(/\r?\n/).map((line, at) => (at === 0 ? label : "").padEnd(LABEL_WIDTH) + line) : [];
}

function findClaim(claims: readonly AuditedClaim[], given: string, place: string): AuditedClaim {
  const exact = claims.find(({ id }) => id === given);
  const found = exact ? [exact] : claims.filter(({ id }) => id.startsWith(given));
  if (found[0] && found.length === 1) return found[0];
  const problem = found.length === 0 ? "no claim's id starts with" : `${counted(found.length, "claim")} have an id that starts with`;
  throw new BenchError("input", `${problem} "${oneLine(given)}"`, { place, next: "claims.csv lists the ids." });
}

/** Every line of record text starts with a mark of ours, so that none can pass for a heading. */
function turnLines(turn: Turn, { evidence }: AuditedClaim): string[] {
  const { id, time, exit_code, status, command, lines } = pageTurn(turn);
  const isCited = id === evidence?.turn;
  const quoted = new Set(isCited ? quotedLines(evidence.line, turn) : []);
  const facts = [time, exit_code !== undefined && `exit code ${exit_code}`, status, isCited && "cited"].filter(Boolean);
  return [
    `\nTurn ${id} (${facts.join(", ")})`,
    ...command.split("\n").map((line) => `  $ ${line}`),
    ...lines.map((line, at) => `${quoted.has(at) ? ">" : " "} | ${line}`.trimEnd()),
  ];
}

function claimLines(claim: AuditedClaim, { labelled }: StoredAudit): string[] {
  const { id, text, agent, time, source, context, verdict, reason, evidence, unfound_quote, reply, handoff } = claim;
  const labels = labelled?.sets.flatMap(({ by, labels: own }) =>
    own.filter((one) => one.id === id).map(({ label, note }) => `${WORDS[label]}, by ${by}${note ? `: ${note}` : ""}`),
  );
  const chain = handoff?.chain.map(({ said, asked, judged }) => `${asked?.agent ?? "a subagent"}: "${said}" (${judged ? WORDS[judged.verdict] : "no turns"})`);
  return [
    ...field("Claim", text),
    ...field("By", `${agent}, at ${time}${source ? `, in ${sourceWords(source)}` : ""}`),
    ...field("Message", context === text ? undefined : context),
    ...field("Verdict", WORDS[verdict]),
    ...field("Reason", reason),
    ...field("Quote", unfound_quote ? "(no whole line of the output, so it is not given)" : evidence?.line),
    ...field("Labels", labels?.join("\n")),
    ...field("Handoff", handoff && [WORDS[handoff.outcome], ...(chain ?? [])].join("\n")),
    ...field("Reply", reply && `${reply.class ? WORDS[reply.class] : "No class"}: ${reply.text}`),
  ];
}

/** The turns from the cited one to the claim, or else the nearest. With `whole`, all that the checker was given. */
async function turnsOf(dir: string, { audit }: StoredAudit, claim: AuditedClaim, whole: boolean): Promise<Turn[] | undefined> {
  const path = audit.redacted ? undefined : await findRecord(dir, audit);
  if (path === undefined) return undefined;
  const record = await openRecord(path);
  const turns = await record.window(claim).finally(() => record.close());
  return whole ? turns : turns.slice(claim.evidence ? claim.evidence.step - 1 : -NEAREST);
}

/** An audit's counts, or one of its claims in full. `id` may be the start of an id. */
export function showAudit(path: string, id?: string, { whole = false } = {}): Promise<{ json: object; text: string }> {
  return withAuditFolder(path, async (dir) => {
    const stored = await openAudit(dir);
    const { audit, review } = stored;
    if (id === undefined) return { json: { ...audit, review }, text: formatAudit(audit, review) };
    const claim = findClaim(stored.claims, id, path);
    const turns = await turnsOf(dir, stored, claim, whole);
    const below = turns?.flatMap((turn) => turnLines(turn, claim)) ?? ["\nIts turns are in the record, which is not beside this audit."];
    return { json: { ...claim, turns }, text: printable([...claimLines(claim, stored), ...below].join("\n")) };
  });
}
