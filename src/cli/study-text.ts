import { relative, resolve } from "node:path";
import { counted, figure, oneLine, printable, shellWord } from "../io/text.js";
import { terminalTable } from "../report/index.js";
import { mainNote, mainTable, type StudyCertificate, type StudyEstimate, type StudyReport } from "../study/index.js";
import { checkerWords } from "./checker-options.js";

export function studyText({ plan, pooled, headline, cautions }: StudyReport): string {
  return [
    `Plan  ${plan}`,
    `${terminalTable(mainTable(pooled))}\n${mainNote(pooled).replaceAll(/(?<=seed\.|cases\.) /g, "\n")}`,
    ...(cautions.length > 0 ? [cautions.map((caution) => `Caution: ${oneLine(caution, 600)}`).join("\n")] : []),
    `${oneLine(headline, 200)}.`,
  ].join("\n\n");
}

export function estimateText({ checkers, exams, ...all }: StudyEstimate): string {
  const rows = [...checkers, { ...all, checker: "in all" }].map(({ checker, runs, cases, calls, tokens }) => [
    checker,
    ...[runs, cases, calls, tokens].map((count) => (count === null ? "–" : figure(count))),
  ]);
  return [
    `Still to ask, on ${counted(exams.length, "exam")}:`,
    terminalTable({ title: "Estimate", header: ["checker", "runs", "cases", "calls", "prompt tokens"], rows }),
    "Calls and tokens are counted for checkers with a model. Replies and retries come on top.\n" +
      "No plan was sealed, no case was sent, and no attempt was spent.",
  ].join("\n\n");
}

/** Names a certificate, and the command that puts it to use. That runs where the checker's paths start. */
export function certificateText({ name, checker, result, record, passes, results }: StudyCertificate): string {
  const from = (path: string): string => relative(resolve(checker.cwd ?? "."), path) || ".";
  const words = ["audit", from(record), ...checkerWords(checker), "--certificate", from(result), "--out", "audit"];
  const there = relative(".", checker.cwd ?? ".");
  const among = passes < results ? ` (only ${passes} of its ${results} results passed)` : "";
  return printable(
    `Certificate of ${oneLine(name)}: ${result}${among}. Audit the record's real claims with:\n` +
      `  ${there && `cd ${shellWord(there)} && `}receipt-bench ${words.map(shellWord).join(" ")}`,
  );
}
