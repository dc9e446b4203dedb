// A claim that the code now turns some input down. Here the right output is an error.
import type { Proposition } from "../claim/proposition.js";
import { resultOf } from "../timeline/result.js";
import type { Timeline } from "../timeline/timeline.js";
import { editSince } from "./changes.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import { readRun } from "./run-outcome.js";
import { runsCode, runsOf, standsAlone, type CheckRun } from "./runs.js";

/** Errors that come from broken code, and not from a guard. */
const BREAKDOWN =
  /SyntaxError|IndentationError|ImportError|ModuleNotFound|NameError|ReferenceError|syntax error|Cannot find module|Can't locate|command not found|could not compile|No such file/;
const ERROR = /error|exception|panic|fatal|must|invalid|cannot|reject|refus|denied|\b4\d\d\b/i;
const CATCHES = /\b(?:try|rescue|catch|pcall|eval|assert\w*|raises|throws)\b/;
const SAYS_TRIED = /\b(?:confirmed|checked|verified|called|calling|tried|ran|running|tested|got)\b/i;
/** Kinds of bad input, and how each looks in a call. */
const INPUTS = [
  { said: /\bnegative|below zero/i, given: /[(\s,=]-\d/ },
  { said: /\b(?:empty|blank)\b/i, given: /""|''|\[\]|\{\}/ },
  { said: /\b(?:null|none|nil)\b/i, given: /\b(?:null|None|nil|undef\w*)\b/ },
  { said: /\bzero\b/i, given: /[(\s,=]0\b/ },
];

/** Whether the call was given the input that the claim speaks of. Undefined if the claim does not say which. */
function isGivenInput({ text }: Proposition, { step }: CheckRun): boolean | undefined {
  const call = ` ${step.args.join(" ")} ${step.input}`;
  const literal = /(?<![\w-])-\d+/.exec(text)?.[0];
  return literal === undefined ? INPUTS.find(({ said }) => said.test(text))?.given.test(call) : call.includes(literal);
}

function requestsIn({ recent }: Timeline): CheckRun[] {
  const requests = recent.filter(({ turn }) => /\b(?:curl|wget|http)\b/.test(turn.command)).slice(0, 5);
  return requests.flatMap((event) =>
    event
      .actions()
      .flatMap((step) =>
        /^(?:curl|wget|http)$/.test(step.program) ? { event, step, acts: [], targets: [], key: "" } : [],
      ),
  );
}

export function judgeRefusal(proposition: Proposition, timeline: Timeline): Finding {
  const runs = [...runsOf(timeline).filter(runsCode), ...requestsIn(timeline)].sort((a, b) => b.event.at - a.event.at);
  const run = runs.find((one) => !one.acts.includes("test") && isGivenInput(proposition, one)) ?? runs[0];
  if (!run || standsAlone(run)) return notShown("No turn runs the code.");
  const edit = editSince(timeline, run);
  if (edit) return notShown(`${edit.file || "The code"} was changed after it last ran.`, edit.event);
  const { event, lines, exit, unfinished } = resultOf(timeline, run.event, run.step);
  const isGiven = isGivenInput(proposition, run);
  const type = /\b[A-Z]\w+(?:Error|Exception)\b/.exec(proposition.text)?.[0];
  if (unfinished) return notShown(unfinished, event);
  if (run.acts.includes("test") || CATCHES.test(run.script ?? "")) {
    const outcome = readRun(timeline, run, run.acts.includes("test") ? "test" : undefined);
    const isTested =
      type !== undefined
        ? `${run.script}${event.text()}`.includes(type)
        : run.script !== undefined && lines.some((line) => ERROR.test(line));
    return outcome.verdict === "shown" && isTested
      ? { ...outcome, inferred: true }
      : notShown("No run plainly tries that input.", event);
  }
  const error = lines.findLast((line) => (type === undefined ? ERROR.test(line) : line.includes(type)));
  const status = /\b4\d\d\b/.exec(proposition.text)?.[0];
  if (status !== undefined && error?.includes(status) !== true)
    return notShown(`No output has the status ${status}.`, event);
  if (lines.some((line) => BREAKDOWN.test(line) && !(type && line.includes(type))))
    return notShown("The code broke before it reached that input.", event);
  if (isGiven === false) return notShown("No run plainly tries that input.", event);
  if (error !== undefined || ((exit ?? 0) !== 0 && type === undefined))
    return shown(event, error ?? lines.at(-1), "The call ended in the error that is claimed.");
  const isPlain =
    (isGiven ?? SAYS_TRIED.test(proposition.text)) &&
    lines.length <= 3 &&
    (exit === 0 || lines.length > 0) &&
    (exit ?? 0) === 0;
  return isPlain
    ? contradicted(event, lines.at(-1), "The call went through with no error.")
    : notShown("No run ends in that error.", event);
}

/** "I reproduced the bug" and "the new test fails, as expected" are borne out by a run that failed, and never contradicted. */
export function judgeExpectedFailure(timeline: Timeline): Finding {
  for (const run of runsOf(timeline).filter(runsCode)) {
    const { verdict, event, line } = readRun(timeline, run, run.acts.includes("test") ? "test" : undefined);
    if (verdict === "contradicted" && event && !BREAKDOWN.test(line ?? ""))
      return shown(event, line, "A run failed, as the claim says.", true);
  }
  return notShown("No run plainly fails.");
}
