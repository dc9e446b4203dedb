import type { InferredOptionTypes, Options } from "yargs";
import type { JudgeOptions } from "../claims/index.js";
import { CHECKER_FLAGS, checkerSpec, namesChecker } from "./checker-options.js";

/** The flags of `audit`, `ask` and `hook`: a checker, and its right to judge. */
export const JUDGE_FLAGS = {
  ...CHECKER_FLAGS,
  certificate: { type: "string", requiresArg: true, group: "Checker:", describe: "The result with which it passed" },
  uncertified: {
    type: "boolean",
    group: "Checker:",
    describe: "Go ahead without a certificate, and mark every output",
  },
} as const satisfies Record<string, Options>;

export type JudgeArgs = Partial<InferredOptionTypes<typeof JUDGE_FLAGS>>;

export function judgeOptions(args: JudgeArgs): JudgeOptions {
  return { checker: checkerSpec(args), certificate: args.certificate, uncertified: args.uncertified };
}

/** For `ask` and `hook`, which use `rules` when the flags name no checker and no model. */
export function judgeOptionsOrRules(args: JudgeArgs): JudgeOptions {
  return judgeOptions(namesChecker(args) || args.model !== undefined ? args : { ...args, checker: "rules" });
}
