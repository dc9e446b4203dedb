import { oneLine, printable } from "../../io/text.js";
import { admissionWords, sourceWords } from "../../claims/index.js";
import type { StatusAnswer } from "./ask.js";

const HEADLINES = { done: "Done", failed: "Failed", not_shown: "Not shown", error: "No answer: the checker failed" };
const AGENTS_LISTED = 10;

/** A status answer for a terminal. */
export function formatStatus(status: StatusAnswer): string {
  const { answer, claim, reason, evidence, link, agent, agents = [], certified } = status;
  const { step, command, line, exit_code: code, source } = evidence ?? {};
  const decided = answer === "done" || answer === "failed";
  const facts: [string, string | false | undefined][] = [
    ["Checked", oneLine(claim, 400)],
    [`Step ${step}`, command !== undefined && (oneLine(command, 400) || "(the log names no command)")],
    ["Line", line ? printable(line.trim()) : decided && "(the checker quoted no line of the log)"],
    ["Exit code", code !== undefined && String(code)],
    ["Reason", reason && oneLine(reason, 400)],
    ["Source", source && printable(sourceWords(source))],
    ["Link", link],
    ["Agent", evidence && agent && !agent.startsWith("terminal#") && oneLine(agent)],
  ];
  const others = agents
    .slice(-AGENTS_LISTED)
    .map((one) => `  ${HEADLINES[one.answer].padEnd(11)}${oneLine(one.agent)}`);
  const sections = [
    [
      `${HEADLINES[answer]}${certified ? "" : " (uncertified)"}`,
      ...facts.flatMap(([label, value]) => (value ? `  ${label.padEnd(11)}${value}` : [])),
    ],
    others.length > 0 ? [`The turns of ${agents.length} agents bear on it. The latest:`, ...others] : [],
    [printable(admissionWords(status).join("\n")), `Record sha256 ${status.record_sha256}`],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
