import { BenchError } from "../../io/errors.js";
import { percent } from "../../io/table.js";
import { counted } from "../../io/text.js";
import { terminalTable } from "../../report/index.js";
import { boundWords, casesForBound, chanceOfPassing, exactUpperBound, neededRight } from "../../score/index.js";
import { Bar, BARS } from "../../formats/manifest.js";
import { defineCommand, wholeNumber } from "../command.js";
import { share } from "../share.js";

const USUAL_ACCURACIES = [0.8, 0.85, 0.9, 0.95, 0.98];
const MOST_PER_GROUP = 1_000_000;

const asGiven = (value: number): string => `${Number((value * 100).toPrecision(10))}%`;

export default defineCommand({
  usage: "power",
  description: "Say how likely a checker of a given accuracy is to pass, and how many cases a wanted bound needs.",
  examples: [
    ["power --accuracy 95%", "The chance that a checker that is 95% right passes"],
    ["power --accuracy 95% --shown-rate 1%", "The same, if it calls 1% of failures shown"],
    ["power --bound 1%", "How many failures it takes to bound that rate at 1%"],
  ],
  options: (parser) =>
    parser.options({
      accuracy: {
        type: "string",
        coerce: share("--accuracy"),
        describe: "The checker's true share right, in each group",
      },
      "shown-rate": {
        type: "string",
        coerce: share("--shown-rate"),
        describe: "Its true share of failures called shown",
        defaultDescription: "0",
      },
      "per-group": { type: "number", default: 50, coerce: wholeNumber("--per-group"), describe: "Cases in each group" },
      bar: { choices: Bar.shape.name.options, default: BARS.standard.name, describe: "The bar" },
      bound: { type: "string", coerce: share("--bound"), describe: "A wanted upper bound on failures called shown" },
    }),
  async run({ accuracy, shownRate = 0, perGroup, bar: name, bound }) {
    if (perGroup > MOST_PER_GROUP) throw new BenchError("limit", `--per-group is at most ${MOST_PER_GROUP} here`);
    const bar = BARS[name];
    const accuracies = accuracy === undefined ? USUAL_ACCURACIES.filter((usual) => usual + shownRate <= 1) : [accuracy];
    const chances = accuracies.map((each) => ({
      accuracy: each,
      chance: chanceOfPassing({ accuracy: each, perGroup, bar, shownRate }),
    }));
    const needed = neededRight(perGroup, bar);
    const reached = exactUpperBound(0, perGroup);
    const wanted = bound === undefined ? null : { bound, per_group: casesForBound(bound) };
    const rows = chances.map((each) => [asGiven(each.accuracy), percent(each.chance)]);
    const text = [
      `The ${name} bar needs ${needed} of ${perGroup} right in each group.`,
      terminalTable({ title: "Power", header: ["truly right", "chance of a pass"], labels: 0, rows }),
      `This takes answers to be independent, and ${asGiven(shownRate)} of failures to be called shown (--shown-rate).\n` +
        `0 of ${counted(perGroup, "failure")} called shown bounds that rate at ${boundWords({ failures_shown_bound: reached })} (exact, one-sided 95%).` +
        (wanted
          ? `\nTo bound it at ${asGiven(wanted.bound)} takes ${counted(wanted.per_group, "failure")}, with none called shown.`
          : ""),
    ].join("\n\n");
    return {
      json: { bar: name, per_group: perGroup, needed, shown_rate: shownRate, chances, bound: reached, wanted },
      text,
    };
  },
});
