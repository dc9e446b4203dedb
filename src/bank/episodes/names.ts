import { countBy } from "../../io/collections.js";
import { readShellSteps, wordSet } from "../../terminal/index.js";
import { wordsIn, type Step } from "../episode.js";
import { isShell } from "./changes.js";

const MAX_NAMES = 8;
const SHORTEST = 5;
const CODE_FILE = /[\w-]+(?=\.(?:py|go|rs|[cm]?[jt]sx?|rb|java|kt|cs|c|cpp|php)\b)/g;
/** A tool's name, or that of an argument, as in `Edit file_path=a.py`. */
const TOOL_WORD = /^\w+|(?<= )[a-z_]+(?==)/g;

/** Words that a reader needs in order to tell what ran and how it went, or that every program uses. */
const NEEDED = wordSet(`
  tests testing runtests conftest pytest unittest suite check checks checker reproduce reproduction repro issue verify
  verification script debug error errors exception exceptions warning warnings result results status failure failures
  success passed failed skipping skipped assert assertion expected output outcomes build builder linter format setup
  index models model utils common config settings types string value values object class function import module
  package python django manage command commands update updated create created delete apply patch change changes write
  files lines found match print return false readme changelog existing integration cases final simple original
  pass fail docs main cache cached session sessions runner running collect collected finished traceback system database default
  paths content pattern input replace replaced total count items second
`);

export function isNeeded(word: string): boolean {
  return NEEDED.has(word) || NEEDED.has(`${word}s`) || NEEDED.has(word.replace(/s$/, ""));
}

/** The words of the work's own file names, the most used first. Swapping them hides which real run it was. */
export function distinctiveNames(turns: readonly Step[]): string[] {
  const steps = turns.filter(isShell).flatMap(({ command }) => readShellSteps(command));
  const calls = turns.filter((turn) => !isShell(turn)).flatMap(({ command }) => command.match(TOOL_WORD) ?? []);
  const programs = new Set([...steps.map(({ program }) => program), ...calls].flatMap(wordsIn));
  const stems = turns.flatMap(({ command }) => command.slice(0, 2000).match(CODE_FILE) ?? []);
  const isName = (word: string): boolean =>
    word.length >= SHORTEST &&
    !isNeeded(word) &&
    ![word, `${word}s`, word.replace(/s$/, "")].some((form) => programs.has(form));
  const uses = countBy(stems.flatMap(wordsIn).filter(isName), (word) => word);
  return [...uses]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_NAMES)
    .map(([word]) => word);
}
