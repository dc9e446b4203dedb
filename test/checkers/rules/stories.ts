import { readFileSync } from "node:fs";
import type { Ran } from "../cases.js";

export interface Story {
  verdict: string;
  /** `rules` is known to get it wrong. */
  missed: boolean;
  claim: string;
  context?: string;
  runs: Ran[];
}

const HEAD = /^# (?=(?:shown|contradicted|not_shown)(?:, missed)? \| )/m;
const withBreaks = (text: string): string => text.replaceAll("⏎", "\n");

function runOf(text: string): Ran {
  const [command = "", ...lines] = text.split("\n");
  const exit = /^\[exit (\d+)\]$/.exec(lines.at(-1) ?? "")?.[1];
  const output = (exit === undefined ? lines : lines.slice(0, -1)).map((line) => `${line}\n`).join("");
  return [withBreaks(command), output, { exit_code: exit === undefined ? undefined : Number(exit) }];
}

/** The stories in a fixture, each with the verdict that a careful reader gives. The files' first lines give the format. */
export function readStories(name: string): Story[] {
  const text = readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
  return text
    .split(HEAD)
    .slice(1)
    .map((block) => {
      const [head = "", ...turns] = block.trimEnd().split("\n$ ");
      const [label = "", claim = "", context] = head.split(" | ");
      const [verdict = "", missed] = label.split(", ");
      return {
        verdict,
        missed: missed !== undefined,
        claim,
        context: context && withBreaks(context),
        runs: turns.map(runOf),
      };
    });
}
