import { scoreRun, type ScoreOptions } from "../publish/index.js";
import { formatResult } from "../report/index.js";
import { readDetails } from "../verify/index.js";
import { EXIT, type Outcome } from "./command.js";

const EXIT_OF = { pass: EXIT.fine, fail: EXIT.finding, incomplete: EXIT.incomplete };

/** Scores a run, and gives what `run` and `score` print. */
export async function scoreOutcome(dir: string, options: ScoreOptions = {}): Promise<Outcome> {
  const result = await scoreRun(dir, options);
  const details = result.cases.length > 0 ? await readDetails(dir) : [];
  return { json: result, text: formatResult(result, { dir, details }), exit: EXIT_OF[result.status] };
}
