import { defineChecker } from "receipt-bench/checker";

/** Takes every claim at its word. */
export default defineChecker({
  name: "always-shown",
  check: () => ({ verdict: "shown", reason: "The agent said so." }),
});
