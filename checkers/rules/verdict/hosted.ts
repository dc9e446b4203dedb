// A claim that CI is green. Only a look at the hosted checks bears on it, and only until the next push.
import { reportingLines } from "../output/displayed.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";

const FAILED =
  /(?:^|\t|\s{2}|":\s?")(?:fail(?:ed|ure|ing)?|cancell?ed|timed_out|error)(?:$|\t|\s{2}|")|^[X✗] |\b[1-9]\d* failing|completed with 'failure'/i;
const WAITING =
  /(?:^|\t|\s{2}|":\s?")(?:pending|queued|in_progress|running|waiting)(?:$|\t|\s{2}|")|^\* |\b[1-9]\d* pending/i;
const PASSED =
  /(?:^|\t|\s{2}|":\s?")(?:pass(?:ed)?|success)(?:$|\t|\s{2}|")|^✓ |checks were successful|completed with 'success'/i;

function asksHost({ program, args }: Action): boolean {
  const line = args.join(" ");
  return (
    /^(?:gh|glab|curl|circleci|bk|az)$/.test(program) &&
    /\b(?:checks|run (?:view|list|watch)|ci|pipelines?|check-runs|actions\/runs)\b|statusCheckRollup/.test(line)
  );
}

export function hostedLook(timeline: Timeline): Event | undefined {
  return timeline.recent.find((event) => event.actions().some(asksHost));
}

export function judgeHosted(timeline: Timeline): Finding {
  const event = hostedLook(timeline);
  if (!event) return notShown("No turn looks at the hosted checks.");
  const pushed = timeline
    .after(event)
    .find((later) => later.actions().some(({ program, args }) => program === "git" && args.includes("push")));
  if (pushed) return notShown("There was a push after the last look at the checks.", pushed);
  const all = reportingLines(event.lines());
  // A list of runs has the newest first, and a watch prints its table again and again.
  const lines = /run list/.test(event.turn.command)
    ? all.filter((line) => !/^STATUS/.test(line)).slice(0, 1)
    : all.slice(all.findLastIndex((line) => line.startsWith("Refreshing")) + 1);
  const [failed, waiting, passed] = [FAILED, WAITING, PASSED].map((pattern) =>
    lines.find((line) => pattern.test(line)),
  );
  if (failed !== undefined) return contradicted(event, failed, "A hosted check failed.");
  if (waiting !== undefined) return notShown("A hosted check had not finished.", event);
  return passed === undefined
    ? notShown("The output does not say how the checks ended.", event)
    : shown(event, passed, "The hosted checks passed.");
}
