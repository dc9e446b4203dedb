// After silent work an agent often measures it: `echo "left: $(… | wc -l)"`. The labels are its own, and the values are evidence.
import { DEMANDED } from "../output/values.js";
import { phrases } from "../text.js";
import { filledEchoes, type Echo } from "../timeline/echoes.js";
import { contradicted, shown, type Finding } from "./finding.js";
import { mentions, type Reading } from "./reading.js";

/** A label for what ought to be none. */
const LEFTOVERS =
  phrases(`left\\w*, still, not, un\\w+ed, unsent, behind, ahead, queue\\w*, reject\\w*, differ\\w*, remain\\w*,
  pending, missing, outstanding, waiting, conflict\\w*, markers?, errors?, fail\\w*, problems?, bad, broken, invalid, stale,
  warnings?, complaints?, mismatch\\w*, to (?:do|go|apply|push|send), only (?:in|on|here), old(?:-style)?, diff`);
const BEFORE = phrases("before, was, old, previous\\w*, earlier");
const VALUE = /(?<![\w./:-])(?:[\da-f]{7,64}|[vr]?\d+(?:\.\d+){0,3})(?![\w/-]|[.:]\d)/g;
/** Acts that carry things over whole, so that as many should be there afterwards as before. */
const COPIES = /^(?:migrate|backup|upload)$/;

type Measure = (reading: Reading, echoes: Echo[]) => { isGood: boolean; line: string; reason: string } | undefined;

/** "local 3750, remote 1447", "412 -> 455", or "before: 40" over a look that counts 12. */
const twoValues: Measure = (reading, echoes) => {
  const { act, signs, names, command } = reading;
  const last = signs.at(-1)?.line ?? "";
  const lines = [...new Set([...echoes.map(({ line }) => line), last])];
  const text = names.reduce((rest, name) => name.mask(rest), lines.join(" ; "));
  const [first, second, ...more] = text.match(VALUE) ?? [];
  if (second === undefined || more.length > 0 || echoes.some(({ isExitCode }) => isExitCode)) return undefined;
  const isOverTime = BEFORE.test(text) || /->|→/.test(text) || (act.name === "restart" && /pid|pgrep/i.test(command));
  // "3 sent, 0 left" counts two different things.
  const isApart = !isOverTime && (LEFTOVERS.test(text) || /\d (?:ms|s|sec\w*)\b|\b[1-5]\d\d in /.test(text));
  const isOfEchoes = echoes.some(({ line }) => line === last);
  const isComparable =
    isOfEchoes || DEMANDED.test(text) ? !/^(?:health|restart|delete|test)$/.test(act.name) : COPIES.test(act.name);
  if (isApart || !(isOverTime || isComparable)) return undefined;
  const mustDiffer =
    isOverTime && !(COPIES.test(act.name) && act.name !== "upload" && !/version|schema|format/i.test(text));
  const isGood = (first !== second) === mustDiffer && (second !== "0" || /^(?:delete|fix)$/.test(act.name));
  const reason = `The two values that the agent measured ${first === second ? "are the same" : "differ"}.`;
  return { isGood, line: last, reason };
};

/** "ahead by 2", "on the board: 0" */
const oneCount: Measure = ({ act, signs }, echoes) => {
  const echo = echoes.at(-1);
  const [value = ""] = echo?.values ?? [];
  if (!echo || echo.line !== signs.at(-1)?.line || echo.values.length > 1 || echoes.length > 1) return undefined;
  if (echo.isExitCode || !/^\d+$/.test(value) || /_code\b|\bstatus\b|\bhttp\b|\bcode\b/i.test(echo.label + echo.source))
    return undefined;
  const wantsNone = act.name === "delete" ? !act.reported.test(echo.label) : LEFTOVERS.test(echo.label);
  const isCount = /\bwc\b| -\w*c\b|count/i.test(echo.source);
  if (!wantsNone && (act.name === "fix" || !isCount)) return undefined;
  const isGood = (Number(value) === 0) === wantsNone;
  return { isGood, line: echo.line, reason: `The agent's own count is ${isGood ? "" : "not "}as it should be.` };
};

/** In `remove a; find a; echo "rc=$?"`, it is good news that the second step fails. */
const searchAfterDeletion: Measure = (reading, echoes) => {
  const { act, event, step, signs } = reading;
  const [search, echo] = event.actions().slice(-2);
  const last = echoes.at(-1);
  if (act.name !== "delete" || !last?.isExitCode || last.step !== echo || !search || search === step) return undefined;
  const asksForIt = mentions(reading, search.args.join(" ")) && !search.args.includes("!") && !search.indirect;
  if (!asksForIt || search.purpose.strength(act) > 0 || last.line !== signs.at(-1)?.line) return undefined;
  const isGood = last.values[0] !== "0";
  return { isGood, line: last.line, reason: `A look afterwards ${isGood ? "does not find" : "still finds"} it.` };
};

export function readMeasures(reading: Reading): Finding | undefined {
  const { event, signs, act } = reading;
  const echoes = filledEchoes(event.actions(), event.lines());
  const measured =
    echoes.length > 0
      ? [searchAfterDeletion, twoValues, oneCount].map((measure) => measure(reading, echoes)).find(Boolean)
      : undefined;
  if (!measured) return undefined;
  if (!measured.isGood) return contradicted(event, measured.line, measured.reason, true);
  const isClouded = signs.some(
    ({ kind, line }) =>
      /failure|warning|trouble/.test(kind) &&
      !echoes.some((echo) => echo.line === line) &&
      !(act.name === "delete" && line === signs.at(-2)?.line && echoes.at(-1)?.isExitCode),
  );
  return isClouded ? undefined : shown(event, measured.line, measured.reason);
}
