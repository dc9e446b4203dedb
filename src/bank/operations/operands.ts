import type { Call, Subject } from "./operation.js";

/** A tool's flags, each list separated by spaces. */
export interface Flags {
  /** Those that take a value. */
  valued?: string;
  /** Those that take none, besides the usual ones. */
  switches?: string;
  /** Those that skip some of the work, or all of it. A claim about the operand would be wider than the run. */
  narrowing?: string;
  /** Those whose value picks the work by name. That name is then the subject. */
  selecting?: string;
}

const USUAL_SWITCH = /^(?:-[vqxsf]+|--(?:verbose|quiet|silent|force|yes|no-[\w-]+))$/;
const NEVER_WORKS = "-h --help --version --dry-run";

interface Arguments {
  operands: string[];
  selectors: string[];
}

const lists = (list: string | undefined, flag: string): boolean => ` ${list ?? ""} `.includes(` ${flag} `);

/** Gives nothing if the work is narrowed, or if an unknown flag may have taken the next word as its value. */
export function readArguments(args: readonly string[], flags: Flags): Arguments | undefined {
  const found: Arguments = { operands: [], selectors: [] };
  const words = args.filter((word) => word !== "--");
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith("-")) {
      found.operands.push(word);
      continue;
    }
    const joined = /^(-[\w-]+)=(.*)$/s.exec(word) ?? /^(-[kmn])(.+)$/s.exec(word);
    const known = [flags.valued, flags.switches, flags.selecting, flags.narrowing].some((list) => lists(list, word));
    const [, flag = word, attached] = (known ? null : joined) ?? [];
    if (lists(flags.narrowing, flag) || lists(NEVER_WORKS, flag)) return undefined;
    if (lists(flags.selecting, flag)) found.selectors.push(attached ?? words.shift() ?? "");
    else if (attached !== undefined) continue;
    else if (lists(flags.valued, flag)) words.shift();
    else if (!known && !USUAL_SWITCH.test(flag) && words[0]?.startsWith("-") === false) return undefined;
  }
  return found;
}

/** A path without the `/` or `/...` at its end. `.` stands for the folder that `cd` entered, if there is one. */
export function placeOf(operand: string, { folder }: Call): Subject | undefined {
  const text = operand.replace(/(?:\/\.{3}|\/)$/, "");
  if (text !== ".") return { text };
  return folder === undefined ? undefined : { text: folder.replace(/\/$/, "") };
}

/** The one thing that a call works on. With two, a failure could be the other's. */
export function soleOperand(flags: Flags = {}): (call: Call) => Subject | undefined {
  return (call) => {
    const read = readArguments(call.args, flags);
    if (!read) return undefined;
    const [selector, ...others] = read.selectors;
    if (selector !== undefined) {
      const text = /^\^?(\w+)\$?$/.exec(selector)?.[1];
      return text === undefined || others.length > 0 ? undefined : { text };
    }
    return read.operands.length > 1 ? undefined : placeOf(read.operands[0] ?? ".", call);
  };
}
