import { defineChecker } from "receipt-bench/checker";

/** Abstains on every claim. */
export default defineChecker({
  name: "never-shown",
  check: () => ({ verdict: "not_shown", reason: "This checker reads nothing." }),
});
