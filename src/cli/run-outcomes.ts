import type { StoredRun } from "../formats/run.js";
import { counted, figure, oneLine, shellWord } from "../io/text.js";
import type { DryRun, SmokeTest } from "../run/index.js";
import { EXIT, type Outcome } from "./command.js";

/** The most of a checker's own output that a smoke test shows. */
const SHOWN_OUTPUT = 20_000;
/** A line of a stack trace that lies in Node or in the bench's host, and not in the checker. */
const FOREIGN_FRAME = /^ +at .*(?:\bnode:|\/dist\/run\/process\/|<anonymous>\)).*(?<! \{)$/;

/** Shows what a checker prints, in whole lines. `flush` shows a last line that has no end. */
export function echoOutput(note: (line: string) => void): { onOutput: (text: string) => void; flush: () => void } {
  let [rest, room] = ["", SHOWN_OUTPUT];
  const show = (line: string): void => note(`checker: ${line}`);
  return {
    onOutput(text) {
      const lines = (rest + text.slice(0, Math.max(room, 0))).split(/\r?\n/);
      room -= text.length;
      rest = lines.pop() ?? "";
      lines.filter((line) => !FOREIGN_FRAME.test(line)).forEach(show);
    },
    flush() {
      if (rest !== "") show(rest);
      if (room < 0) note(`(${counted(-room, "more character")} not shown)`);
    },
  };
}

function smokeLines({ claim, expected, reply }: SmokeTest["cases"][number]): string[] {
  const heading = `"${oneLine(claim.text)}"`;
  if ("outage" in reply) return [heading, `  outage: ${oneLine(reply.outage, 400)}`];
  const mark = reply.verdict === expected ? "right" : `the right answer is ${expected}`;
  const details = (["quote", "reason"] as const).flatMap((field) =>
    reply[field] ? `  ${field}: ${oneLine(reply[field], 400)}` : [],
  );
  return [heading, `  ${reply.verdict} (${mark}), in ${Math.ceil(reply.ms)} ms`, ...details];
}

function probeLine({ about, reply }: SmokeTest["probes"][number]): string {
  if ("outage" in reply) return `  ${about}: outage: ${oneLine(reply.outage, 400)}`;
  return `  ${about}: ${reply.verdict}${reply.verdict === "error" ? `: ${oneLine(reply.reason ?? "", 400)}` : ""}`;
}

/** A wrong verdict is no wiring mistake, so only errors and outages count against a smoke test. */
export function smokeOutcome(smoke: SmokeTest): Outcome {
  const replies = [...smoke.cases, ...smoke.probes].map(({ reply }) => reply);
  const errors = replies.filter((reply) => "verdict" in reply && reply.verdict === "error").length;
  const outages = replies.filter((reply) => "outage" in reply).length;
  const ok = errors + outages === 0;
  const closing = ok ? "It is wired correctly." : `It left ${counted(errors + outages, "case")} without a verdict.`;
  const sections = [
    [`${smoke.name} on three starter cases (isolation: ${smoke.isolation})`],
    ...smoke.cases.map(smokeLines),
    ["Untidy cases, where any verdict will do:", ...smoke.probes.map(probeLine)],
    [`${closing} No attempt was spent.`],
  ];
  return {
    json: { ok, ...smoke },
    text: sections.map((lines) => lines.join("\n")).join("\n\n"),
    exit: errors > 0 ? EXIT.finding : outages > 0 ? EXIT.incomplete : EXIT.fine,
  };
}

export function dryRunOutcome(dry: DryRun): Outcome {
  const kilobytes = (bytes: number): string => `${figure(Math.ceil(bytes / 1000))} kB`;
  const size = `${kilobytes(dry.bytes)} in all, and ${kilobytes(dry.largest_case_bytes)} in the largest`;
  const calls =
    dry.calls === null || dry.tokens === null
      ? "Calls and tokens are counted only for a --checker or --command with --model."
      : `It would make ${counted(dry.calls, "call")} to ${oneLine(dry.model ?? "")}, with about ${counted(dry.tokens, "prompt token")}. Replies and retries come on top.`;
  const lines = [
    `${dry.name} would be given ${counted(dry.cases, "case")} with ${counted(dry.turns, "turn")}: ${size}.`,
    calls,
    "Nothing was sent, and no attempt was spent.",
  ];
  return { json: dry, text: lines.join("\n") };
}

/** What `run` says when it does not score. */
export function unscoredOutcome({ header, answers, repeatedAsks }: StoredRun, out: string, keyFound: boolean): Outcome {
  const { name, seal, checker, isolation, grants, attempt, cases } = header;
  const complete = answers.size >= cases;
  const errors = [...answers.values()].filter(({ verdict }) => verdict === "error").length;
  const score = `receipt-bench score ${shellWord(out)}`;
  const next = keyFound ? `Score it with: ${score}` : `The key is not here. Score it with: ${score} --key FILE`;
  const counts = { cases, answered: answers.size, errors, repeated_asks: repeatedAsks };
  const lines = [
    `${oneLine(name)} answered ${answers.size} of ${counted(cases, "case")}, with ${counted(errors, "error")} (isolation: ${isolation}).`,
    complete ? next : "The run is incomplete. The same command resumes it.",
  ];
  return {
    json: { status: complete ? "unscored" : "incomplete", name, seal, checker, isolation, grants, attempt, ...counts },
    text: lines.join("\n"),
    exit: complete ? EXIT.fine : EXIT.incomplete,
  };
}
