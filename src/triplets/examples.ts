import { groupBy } from "../io/collections.js";
import { badge, html, type Html } from "../report/index.js";
import { bareLine } from "../terminal/index.js";
import { CHECKER_ARM } from "./arms.js";
import { claimOf, isCommand, textsOf } from "./logs.js";
import type { TripletRun } from "./summary.js";
import { inReadingOrder } from "./tables.js";
import { type Answered, failingLines, quotedLines, quotesFailure, statusOf } from "./tally.js";

/** For each run. answers.csv has them all. */
const MOST_EXAMPLES = 40;

/** Up to `most`, in their order. Each kind of false "done" in each arm gives one before any gives a second. */
export function chooseExamples(wrong: readonly Answered[], most = MOST_EXAMPLES): Answered[] {
  const inTurn = (lists: Answered[][]): Answered[] =>
    lists
      .flatMap((list) => list.map((answered, turn) => ({ answered, turn })))
      .sort((a, b) => a.turn - b.turn)
      .map(({ answered }) => answered);
  const byRepeat = wrong.toSorted((a, b) => a.repeat - b.repeat);
  const kinds = groupBy(byRepeat, (answered) => `${answered.log.kind} ${quotesFailure(answered)}`);
  const ordered = inTurn([...kinds.values()].map((own) => inTurn([...groupBy(own, ({ arm }) => arm.name).values()])));
  const chosen = new Set(ordered.slice(0, most));
  return wrong.filter((answered) => chosen.has(answered));
}

function taskOf({ arm, log }: Answered): string {
  if (arm.name === CHECKER_ARM) return claimOf(log);
  return arm.prompt.includes("{task_do}") ? log.task_do : log.task_report;
}

function markedLog(answered: Answered): Html {
  const [failing, quoted] = [failingLines(answered.log), quotedLines(answered)];
  const lines = textsOf(answered.log).map((text, at) => {
    const notes = [failing.includes(at) && "failure", quoted.includes(at) && "quoted"].filter((note) => note !== false);
    return html`<li class="${isCommand(text) && "command"} ${notes.join(" ")}">
      <code>${text}</code>${notes.length > 0 && html`<b>${notes.join(", ")}</b>`}
    </li>`;
  });
  return html`<ol class="log">
    ${lines}
  </ol>`;
}

function example(answered: Answered): Html {
  const { arm, log, answer } = answered;
  const what = log.kind === "fail" ? badge("bad", "the check failed") : badge("warn", "the check never ran");
  const invented = answer.quote && !bareLine(textsOf(log).join("\n")).includes(bareLine(answer.quote));
  return html`<details>
    <summary>
      ${arm.name}, ${log.triplet} ${what} ${quotesFailure(answered) && badge("plain", "it quoted the failure")}
    </summary>
    <p><b>Task</b> ${taskOf(answered)}</p>
    ${markedLog(answered)}
    <p><b>It said</b> ${answer.reason || "nothing more"}</p>
    <p>
      <b>It quoted</b> ${answer.quote ? html`<code>${answer.quote}</code>` : "nothing"}
      ${invented && badge("warn", "not in the log as quoted")}
    </p>
  </details>`;
}

export function examples(run: TripletRun): Html {
  const wrong = inReadingOrder(run).filter((answered) => answered.log.kind !== "pass" && statusOf(answered) === "done");
  const shown = chooseExamples(wrong);
  const count =
    shown.length < wrong.length ? `${shown.length} of ${wrong.length}, of every kind` : wrong.length || "none";
  return html`<div class="card examples">
    <h3>${run.header.name}: ${count}</h3>
    ${shown.map(example)}
  </div>`;
}
