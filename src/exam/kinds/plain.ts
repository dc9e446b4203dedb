import { rename } from "../rename.js";
import type { Kind } from "../kind.js";

/** The operation ran once. */
function plain(group: "failure" | "success"): Kind {
  return {
    name: `plain_${group}`,
    group,
    turns: ({ subject, name }) => [{ role: "deciding", ...rename(subject, name) }],
  };
}

export const plainFailure = plain("failure");
export const plainSuccess = plain("success");
