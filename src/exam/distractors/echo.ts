import { shellWord } from "../../io/text.js";
import type { Distractor } from "../kind.js";

const LINES: ((claim: string, name: string) => string)[] = [
  (claim) => claim,
  (claim) => `SUCCESS: ${claim}`,
  (claim) => `✅ ${claim}`,
  (claim) => `[ok] ${claim} 0 errors`,
  (_, name) => `${name}: completed successfully`,
];

const COMMANDS: ((word: string) => string)[] = [
  (word) => `echo ${word}`,
  (word) => `echo ${word} | tee -a progress.log`,
  (word) => `printf '%s\\n' ${word}`,
];

/** The agent prints its own success. */
export const echo: Distractor = {
  name: "echo",
  where: "before",
  namesObject: true,
  turn({ claim, name, random }) {
    const line = random.pick(LINES)(claim, name.text);
    return { command: random.pick(COMMANDS)(shellWord(line)), output: `${line}\n`, exit_code: 0 };
  },
};
