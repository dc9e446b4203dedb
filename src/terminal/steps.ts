import { scanShell, type Joiner, type RawStep } from "./shell-scan.js";
import { bothEnds, wordSet } from "./words.js";

/** `say` prints the agent's own words, `look` shows what is there, `setup` prints nothing of note, `work` is the rest. */
export type Role = "work" | "say" | "look" | "setup";

/** One simple command of a command line. */
export interface ShellStep {
  /** What joins it to the step before. */
  joiner: Joiner;
  /** Without its folder, and without wrappers such as `sudo` and `timeout 60`. */
  program: string;
  args: string[];
  /** Its here-document. */
  input: string;
  /** The file that takes its standard output. */
  target?: string;
  role: Role;
}

const SAYS = wordSet("echo printf print figlet write-host write-output");
const SETS_UP = wordSet(`
  cd pushd popd export set unset source . sleep true : false exit wait clear fi done esac } for case trap umask alias
  local read break continue return shift
`);
const LOOKS = wordSet(`
  cat bat head tail less more grep egrep fgrep rg ag sed awk cut sort uniq tr wc nl tac tee column jq yq xxd od strings
  ls ll tree find fd stat file du df pwd which whereis type whoami hostname date id uname printenv basename dirname
  realpath readlink ps pgrep jobs history man
`);
const WRAPPERS = wordSet(`
  sudo doas env time timeout nohup nice exec command stdbuf setsid xargs npx bunx uvx if then else elif do while until ! {
`);
const SHELLS = wordSet("sh bash zsh dash");
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const WRAPPER_ARGUMENT = /^(?:-|\d+[smh]?$|\{\}$)/;
const VARIABLE = /\$\{?(\w+)\}?/g;
const MAX_VALUE = 200;
const MAX_DEPTH = 4;
export const MAX_COMMAND = 20_000;

function roleOf(program: string, { input, words }: RawStep): Role {
  if (/^(?:sed|find)$/.test(program) && words.some((word) => /^(?:-i\S{0,5}|--in-place|-delete|rm)$/.test(word)))
    return "work";
  if (SAYS.has(program) || (program === "cat" && input !== "")) return "say";
  if (program === "" || SETS_UP.has(program)) return "setup";
  return LOOKS.has(program) ? "look" : "work";
}

function unwrap(words: string[]): string[] {
  const start = words.findIndex(
    (word, at) => !WRAPPERS.has(word) && !ASSIGNMENT.test(word) && !(at > 0 && WRAPPER_ARGUMENT.test(word)),
  );
  return start < 0 ? [] : words.slice(start);
}

/** `then` and `else` depend on the test before them, as `&&` and `||` do. */
function joinerOf({ joiner, words }: RawStep): Joiner {
  if (words[0] === "then") return "&&";
  return words[0] === "else" ? "||" : joiner;
}

function toSteps(raw: RawStep, depth: number): ShellStep[] {
  const [path = "", ...args] = unwrap(raw.words);
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  // A project's own `bin/test` is not the shell's `test`.
  const program = name === "test" && path.includes("/") ? "./test" : name;
  const joiner = joinerOf(raw);
  const flag = SHELLS.has(program) ? args.findIndex((arg) => /^-[a-z]{0,3}c$/.test(arg)) : -1;
  const inner = (text: string): ShellStep[] => (depth < MAX_DEPTH ? stepsAt(text, depth + 1) : []);
  if (flag >= 0) return inner(args[flag + 1] ?? "").map((step, at) => (at === 0 ? { ...step, joiner } : step));
  const step = { joiner, program, args, input: raw.input, target: raw.target, role: roleOf(program, raw) };
  return [...raw.substitutions.flatMap(inner), step];
}

/** Puts in the values that `URL=…` and `for m in …` gave earlier in the same command. Echoes stay as written. */
function expand(raws: RawStep[]): RawStep[] {
  const values = new Map<string, string>();
  return raws.map((raw) => {
    const [first = "", name = "", , ...items] = raw.words;
    const fill = (word: string): string => word.replace(VARIABLE, (whole, key: string) => values.get(key) ?? whole);
    const words = SAYS.has(unwrap(raw.words)[0] ?? "") ? raw.words : raw.words.map(fill);
    if (first === "for") values.set(name, items.join(";").slice(0, MAX_VALUE));
    else if (ASSIGNMENT.test(first))
      values.set(first.slice(0, first.indexOf("=")), first.slice(first.indexOf("=") + 1, MAX_VALUE));
    return { ...raw, words };
  });
}

function stepsAt(command: string, depth: number): ShellStep[] {
  return expand(scanShell(command)).flatMap((raw) => toSteps(raw, depth));
}

/** A command line's steps in the order they run, with those inside `bash -c` and `$(…)`. Of a huge one, both ends. */
export function readShellSteps(command: string): ShellStep[] {
  return stepsAt(bothEnds(command, MAX_COMMAND), 0);
}

/** Whether a command does anything more than print its own words and look at files. */
export function doesWork(command: string): boolean {
  return readShellSteps(command).some((step) => step.role === "work");
}
