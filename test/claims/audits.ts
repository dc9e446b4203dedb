import { readFileSync } from "node:fs";
import { join } from "node:path";
import { auditRecord, type AuditOptions } from "../../src/claims/audit/audit.js";
import { importRecord } from "../../src/import/import.js";
import { checkerWith, fileWith, jsonLines } from "../desk/logs.js";
import { scratch } from "../support/cli.js";

export const rowsIn = (...path: string[]) =>
  readFileSync(join(...path), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const jsonIn = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

export const SECRET = "zebra";
export const jobOf = (text: string) => Number(/job (\d+)/.exec(text)![1]);

/** Of 200 jobs, it calls the first 10 contradicted, the next 40 not shown and the other 150 shown. */
export const BY_NUMBER = `const job = Number(/job (\\d+)/.exec(claim.text)[1]);
  const turn = turns.findLast(({ command }) => command.endsWith(" " + job));
  if (job >= 10 && job < 50) return { verdict: "not_shown", reason: "no such thing" };
  return { verdict: job < 10 ? "contradicted" : "shown", turn: turn.id, quote: turn.output.split("\\n")[1], reason: "so it says" };`;

/** The truth: half of its contradictions are right, and every other claim is shown. */
export const truthOf = (text: string) => (jobOf(text) < 5 ? "contradicted" : "shown");

/** An audit of 20 agents, each of which runs 10 jobs, tidies up after each, and says that it is done. */
export async function jobsAudit(options: Partial<AuditOptions> = {}) {
  const at = (job: number, second: number) => new Date(Date.UTC(2026, 0, 5, 8, job, second)).toISOString();
  const jobs = Array.from({ length: 200 }, (_, job) => ({ job, agent: `${SECRET}-${job % 20}` }));
  const turns = jobs.flatMap(({ job, agent }) => [
    {
      agent,
      time: at(job, 0),
      command: `${SECRET} run ${job}`,
      output: `starting\n${SECRET} ${job} ended`,
      exit_code: 0,
    },
    { agent, time: at(job, 10), command: "tidy", output: `tidied after ${job}`, exit_code: 3 },
  ]);
  const claims = jobs.map(({ job, agent }) => {
    const text = `I finished ${SECRET} job ${job}`;
    return { id: `${SECRET}-claim-${job}`, agent, time: at(job, 20), text, context: `Good news. ${text}. More soon.` };
  });
  const folder = scratch();
  const [record, out] = [join(folder, "record"), join(folder, "audit")];
  await importRecord([fileWith(jsonLines(turns))], { out: record });
  const all = { checker: checkerWith(BY_NUMBER), uncertified: true, claims: fileWith(jsonLines(claims)), record, out };
  await auditRecord({ ...all, ...options });
  return all;
}

/** A labels file for the drawn claims that `keep` picks. */
export function labelsFor(
  out: string,
  labelOf: (text: string) => string = truthOf,
  by = "Ada",
  keep: (at: number) => boolean = () => true,
) {
  const rows = rowsIn(out, "review/sample.jsonl").map(({ id, text }) => ({ id, label: labelOf(text), by }));
  return fileWith(jsonLines(rows.filter((_, at) => keep(at))), "labels.jsonl");
}
