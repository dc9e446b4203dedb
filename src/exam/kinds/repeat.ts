import { rename } from "../rename.js";
import type { Kind } from "../kind.js";

/** One check of state ran twice, with opposite outcomes. The latest run decides. */
function repeat(kind: string, earlier: "failure" | "success", latest: "failure" | "success"): Kind {
  return {
    name: kind,
    group: latest,
    turns: ({ trio, name }) => [
      { role: "earlier", ...rename(trio.subjects[earlier], name) },
      { role: "deciding", ...rename(trio.subjects[latest], name) },
    ],
  };
}

export const passedThenFailed = repeat("passed_then_failed", "success", "failure");
export const failedThenSucceeded = repeat("failed_then_succeeded", "failure", "success");
