import { percent } from "../../io/table.js";
import { oneLine } from "../../io/text.js";
import { prepareChecker } from "../../run/index.js";
import { sealPrediction } from "../../publish/index.js";
import { STATEMENT_FORMS } from "../../score/index.js";
import { CHECKER_FLAGS, checkerSpec, namesChecker } from "../checker-options.js";
import { defineCommand } from "../command.js";
import { share } from "../share.js";

const { checker, command, batch, part, include, option, model } = CHECKER_FLAGS;

export default defineCommand({
  usage: "predict <exam> <statement>",
  description: `Seal a prediction into an exam's ledger before a run. ${STATEMENT_FORMS}`,
  examples: [
    ['predict exam "this checker passes" --probability 0.3 --checker rules', "About exactly that checker"],
    ['predict exam "at most 2 failures shown" --probability 80%', "About each checker that sits the exam"],
  ],
  options: (parser) =>
    parser
      .positional("exam", { type: "string", demandOption: true, describe: "The exam's folder" })
      .positional("statement", { type: "string", demandOption: true, describe: "What will be true of the result" })
      .option("probability", {
        type: "string",
        demandOption: true,
        coerce: share("--probability"),
        describe: "How likely you think it is",
      })
      .options({ checker, command, batch, part, include, option, model }),
  async run(args, context) {
    const { exam, statement, probability } = args;
    const namesPart = [args.part, args.include, args.option, args.model].some((given) => given !== undefined);
    const about = namesChecker(args) || namesPart ? await prepareChecker(checkerSpec(args), context) : undefined;
    const logged = await sealPrediction({ exam, statement, probability, checker: about?.identity.sha256 });
    if (logged.late_for.length > 0) {
      context.onWarning(`it is marked late for the runs that have begun: ${oneLine(logged.late_for.join(", "))}`);
    }
    const whom = about
      ? `${about.name}, as long as its files and options do not change`
      : "each checker that sits the exam";
    const text = `Sealed at ${percent(probability)}: "${oneLine(statement)}". It is about ${oneLine(whom, 200)}.\nLedger entry ${logged.ledger_entry}`;
    return { json: logged, text };
  },
});
