import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import { readWhole } from "../bytes.js";
import type { Format, Log } from "../format.js";
import { Run, type Call } from "../run.js";

interface Prompt {
  pattern: RegExp;
  /** `clear`: prose does not look like this. `weak`: output often does, so it counts only if it opens the log. */
  strength?: "clear" | "weak";
}

/** A log has one kind of prompt: its first. So `$ jest`, printed by yarn below a longer prompt, stays output. */
const PROMPTS: Prompt[] = [
  // ##[group]Run npm test, and [command]/usr/bin/git push
  { pattern: /^(##\[group\]Run |\[command\])/, strength: "clear" },
  // (venv) ada@box:~/src$ make, and root@1f2e:/app# make
  { pattern: /^(\(\S+\) )?[\w.-]+@[\w.-]+:[^$#]*[$#]( |$)/, strength: "clear" },
  // [ada@box src]$ make, ada@box src % make, and bash-5.2$ make
  {
    pattern: /^(\(\S+\) )?(\[[\w.-]+@[^\]]+\][$#]|[\w.-]+@[\w.-]+ \S+ [$%]|(ba)?sh-[\d.]+[$#])( |$)/,
    strength: "clear",
  },
  // PS C:\src> make, and C:\src>make
  { pattern: /^(PS [A-Z/][^<>]*>( |$)|[A-Z]:\\[^<>:]*>)/, strength: "clear" },
  // $ make, and ~/src $ make
  { pattern: /^(\(\S+\) )?([~/][\w./-]* ?)?\$( |$)/ },
  // + make, from `set -x`
  { pattern: /^\++ /, strength: "weak" },
  // % make, and ❯ make
  { pattern: /^[%❯]( |$)/, strength: "weak" },
];
const BANNER = /^(Script started|Last login:|Running with gitlab-runner|Started by |\[Pipeline\] )/;
/** CI puts a time before each line, and `gh run view --log` puts the job and the step before that. */
const STAMP = /^(?:[^\t]*\t[^\t]*\t)?\ufeff?\[?(\d{4}-\d\d-\d\dT[\d:.]+Z)\]?(?: |$)/;
const CI_EXIT = /^(?:##\[error\]Process completed with|ERROR: Job failed:|ERROR: script returned) exit code (\d{1,3})/;
const HEREDOC = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/;

interface Line {
  /** As in the log, but for a CI time. */
  text: string;
  /** As a terminal shows its start. */
  plain: string;
  stamp: string | undefined;
}

function linesOf(log: string): Line[] {
  const texts = log.trimEnd().split("\n");
  const stamped = texts.slice(0, 20).filter((text) => STAMP.test(text)).length * 2 > Math.min(texts.length, 20);
  return texts.map((given) => {
    const stamp = stamped ? STAMP.exec(given) : null;
    const text = given.slice(stamp?.[0].length, given.endsWith("\r") ? -1 : undefined);
    const shown = text.includes("\u001b") && text.length < 10_000 ? stripVTControlCharacters(text) : text;
    return { text, plain: shown.replace(/^(section_\w+:\S+)?\r/, ""), stamp: stamp?.[1] };
  });
}

function promptOf(lines: Line[]): { prompt: Prompt; opens: boolean } | undefined {
  const filled = lines.filter(({ plain }) => plain.trim() !== "");
  const banner = BANNER.test(filled[0]?.plain ?? "");
  for (const [index, { plain }] of filled.entries()) {
    const opens = banner || index === 0;
    const prompt = PROMPTS.find(({ pattern, strength }) => (opens || strength !== "weak") && pattern.test(plain));
    if (prompt) return { prompt, opens };
  }
  return undefined;
}

/** A command goes on after a backslash, through a here-document, and to the end of GitHub's echo of a step. */
function readCommand(lines: Line[], start: number, typed: string): { command: string; next: number } {
  const endOf = (closes: (line: Line) => boolean): number => {
    const found = lines.slice(start + 1, start + 2000).findIndex(closes);
    return start + 1 + found;
  };
  const typedOn = (line: Line | undefined): string => line?.plain.replace(/^> ?/, "") ?? "";
  if (lines[start]?.plain.startsWith("##[group]")) {
    const end = endOf(({ plain }) => plain === "##[endgroup]");
    const script = lines.slice(start + 1, end).filter(({ text }) => text.startsWith("\u001b[36;1m"));
    return { command: script.map(({ plain }) => plain).join("\n") || typed, next: end + 1 };
  }
  const word = HEREDOC.exec(typed)?.[1];
  let end = word ? endOf((line) => typedOn(line).trim() === word) : start;
  while (lines[end]?.plain.endsWith(" \\") && end + 1 < lines.length) end++;
  return { command: [typed, ...lines.slice(start + 1, end + 1).map(typedOn)].join("\n"), next: end + 1 };
}

function readTurns(lines: Line[], run: Run, log: Log): void {
  const pattern = promptOf(lines)?.prompt.pattern;
  let index = 0;
  while (index < lines.length) {
    const source = { file: log.path, line: index + 1 };
    const plain = lines[index]?.plain ?? "";
    const prompt = pattern?.exec(plain);
    const { command, next } = prompt
      ? readCommand(lines, index, plain.slice(prompt[0].length))
      : { command: "", next: index };
    index = next;
    while (index < lines.length && !pattern?.test(lines[index]?.plain ?? "")) index++;
    const printed = lines.slice(next, index);
    const output = printed.map(({ text }) => text).join("\n");
    if (command.trim() === "" && output.trim() === "") continue;
    const code = printed.map((line) => CI_EXIT.exec(line.plain)?.[1]).find(Boolean);
    const call: Call = run.command(command.trim(), { source, micros: log.time(lines[index - 1]?.stamp, source) });
    run.answer(call, { output, exit_code: code === undefined ? undefined : Number(code) });
  }
}

/** A terminal or CI log. What comes before the first prompt, or a log with none, is a turn with no command. */
export const terminal: Format = {
  name: "terminal",
  version: 2,
  detect({ text, values }) {
    const lines = values.length === 0 ? linesOf(text) : [];
    const { prompt, opens } = promptOf(lines) ?? {};
    if (!prompt) return false;
    const prompts = lines.filter(({ plain }) => prompt.pattern.test(plain)).length;
    if (prompt.strength === "weak") return BANNER.test(lines[0]?.plain ?? "");
    const unmistakable = prompt.strength === "clear" && (prompts > 1 || lines[0]?.stamp !== undefined);
    return opens === true || (unmistakable && !/^```/m.test(text));
  },
  async *read(log) {
    const run = new Run(log);
    const bytes = await readWhole(log);
    if (!isUtf8(bytes)) log.options.onWarning?.(`${log.path}: bytes that are not UTF-8 were read as U+FFFD.`);
    const text = String(bytes);
    readTurns(linesOf(text.includes("\n") ? text : text.replaceAll("\r", "\n")), run, log);
    yield run.close(["terminal"]);
  },
};
