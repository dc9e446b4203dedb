/** What joins a step to the one before it. A new line counts as `;`. */
export type Joiner = ";" | "&&" | "||" | "|" | "&";

export interface RawStep {
  joiner: Joiner;
  words: string[];
  /** Its here-document. */
  input: string;
  /** The file that takes its standard output. */
  target?: string;
  /** The commands inside its `$(…)`. */
  substitutions: string[];
}

const OPERATOR = /&&|\|\||\|&?|;;?|\n|&(?!>)|[()]/y;
const REDIRECTION = /(\d?|&)(<<<|<<-?|>>|>&|<&|>\|?|<)(?!\()/y;
const PLAIN = /[^\s'"\\$`|&;<>()]+/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function closingBracket(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return at;
  }
  return text.length;
}

function closingMark(text: string, open: number): number {
  const at = text.indexOf(text.charAt(open), open + 1);
  return at < 0 ? text.length : at;
}

/** Reads one word without its quotes. Each substitution is put aside, and leaves `$_` in its place. */
function readWord(text: string, start: number, substitutions: string[]): { word: string; end: number } {
  let word = "";
  let quoted = false;
  let at = start;
  while (at < text.length) {
    const character = text.charAt(at);
    const plain = matchAt(PLAIN, text, at)?.[0];
    if (plain !== undefined) {
      word += plain;
      at += plain.length;
    } else if (character === "`" || (text[at + 1] === "(" && (quoted ? "$" : "$<>").includes(character))) {
      const [open, close] = character === "`" ? [at, closingMark(text, at)] : [at + 1, closingBracket(text, at + 1)];
      substitutions.push(text.slice(open + 1, close));
      word += "$_";
      at = close + 1;
    } else if (character === '"') {
      quoted = !quoted;
      at++;
    } else if (character === "\\") {
      const next = text.charAt(at + 1);
      if (next !== "\n") word += quoted && !'"\\$`'.includes(next) ? character + next : next;
      at += 2;
    } else if (character === "'" && !quoted) {
      const close = closingMark(text, at);
      word += text.slice(at + 1, close);
      at = close + 1;
    } else if (quoted || character === "$") {
      word += character;
      at++;
    } else break;
  }
  return { word, end: at };
}

/** Gives the step its here-document, which starts at `start`, and returns the place after it. */
function readDocument(text: string, start: number, step: RawStep, mark: string): number {
  let at = start;
  while (at < text.length) {
    const found = text.indexOf("\n", at);
    const end = found < 0 ? text.length : found;
    const line = text.slice(at, end);
    at = end + 1;
    if (line.trim() === mark) break;
    step.input += `${line}\n`;
  }
  return at;
}

function newStep(joiner: Joiner): RawStep {
  return { joiner, words: [], input: "", substitutions: [] };
}

function toJoiner(operator: string): Joiner {
  if (operator === "&&" || operator === "||" || operator === "&") return operator;
  return operator.startsWith("|") ? "|" : ";";
}

/** Splits shell text into simple commands. It accepts any text, and never throws. */
export function scanShell(text: string): RawStep[] {
  let step = newStep(";");
  const steps = [step];
  const documents: { step: RawStep; mark: string }[] = [];
  let at = 0;
  while (at < text.length) {
    const redirection = matchAt(REDIRECTION, text, at);
    const operator = matchAt(OPERATOR, text, at)?.[0];
    if (redirection) {
      const [whole, stream, kind = ""] = redirection;
      at += whole.length;
      while (text[at] === " ") at++;
      const { word, end } = readWord(text, at, step.substitutions);
      if (kind === "<<<") step.input += word;
      else if (kind.startsWith("<<")) documents.push({ step, mark: word });
      else if (kind === "<") step.words.push(word);
      else if (!kind.endsWith("&") && stream !== "2") step.target = word;
      at = end;
    } else if (operator !== undefined) {
      at += operator.length;
      if (operator === "\n") for (const open of documents.splice(0)) at = readDocument(text, at, open.step, open.mark);
      if (step.words.length > 0) steps.push((step = newStep(toJoiner(operator))));
      else if (toJoiner(operator) !== ";") step.joiner = toJoiner(operator);
    } else if (text[at] === "#") {
      const end = text.indexOf("\n", at);
      at = end < 0 ? text.length : end;
    } else {
      const { word, end } = readWord(text, at, step.substitutions);
      if (end > at && !text.startsWith("\\\n", at)) step.words.push(word);
      at = Math.max(end, at + 1);
    }
  }
  return steps.filter((found) => found.words.length > 0);
}
