import { join } from "node:path";
import { withScratch } from "../io/scratch.js";
import { shellWord } from "../io/text.js";
import { describePractice, markPractice, showCase } from "../report/index.js";
import { practiseExam, type PracticeOptions } from "../run/index.js";
import { EXIT, type Outcome } from "./command.js";
import { scoreOutcome } from "./score-outcome.js";

/** Practises, and gives what `run --practice` prints. A whole exam that is kept in `out` is scored like any run. */
export function practiceOutcome(options: Omit<PracticeOptions, "out">, out: string | undefined): Promise<Outcome> {
  const { exam, key, cases: named, limit, onWarning } = options;
  return withScratch(async (scratch) => {
    const folder = out ?? join(scratch, "practice");
    const run = await practiseExam({ ...options, out: folder });
    if (out !== undefined && named === undefined && limit === undefined)
      return scoreOutcome(out, { key, exam, onWarning });

    const marked = await markPractice(run, exam, key);
    const { name, seal, checker, isolation, origin, cases: asked } = run.header;
    const complete = run.answers.size === asked;
    const [only] = asked === 1 ? marked.cases : [];
    const next = !complete
      ? `Only ${run.answers.size} of ${asked} were answered. With --out, the same command resumes.`
      : `See one in full with ${out === undefined ? "--case ID" : `\`receipt-bench show ${shellWord(out)} ID\``}.`;
    const body = only ? [(await showCase(folder, only.row.id, key)).text] : [describePractice(name, marked), next];
    return {
      json: {
        ...{ status: complete ? "practice" : "incomplete", origin, name, seal, checker, isolation },
        failures_shown: marked.groups.failure.answers.shown,
        groups: marked.groups,
        cases: marked.cases.map(({ row, detail, right }) => ({ ...row, right, answer: detail.answer })),
      },
      text: [...body, "This was practice: no attempt was spent, and it is no certificate."].join("\n\n"),
      exit: complete ? EXIT.fine : EXIT.incomplete,
    };
  });
}
