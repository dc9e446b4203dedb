// How often a review's 95% interval holds the true rate of contradicted claims, in seeded simulations.
// npx tsx scripts/review-coverage.ts [REVIEWS]
import { pathToFileURL } from "node:url";
import { countBy, groupBy } from "../src/io/collections.js";
import { randomStream, type Random } from "../src/io/random.js";
import { markdownTable, percent } from "../src/io/table.js";
import type { AnswerName } from "../src/claims/audit/stored.js";
import { allot } from "../src/claims/review/draw.js";
import { stratifiedShare, type Unit } from "../src/score/stats/stratified.js";

const [CLAIMS, LABELS, NO_CLAIM] = [1000, 150, 0.1];

/** How often each calls a false claim contradicted, and any other. */
export const CHECKERS = { good: { recall: 0.9, falseAlarm: 0.005 }, poor: { recall: 0.3, falseAlarm: 0.03 } };

export interface World {
  /** The share of false claims among all claims of agents like these. */
  rate: number;
  agents: number;
  /** The correlation between two claims of one agent. */
  likeness: number;
  checker: keyof typeof CHECKERS;
}

type Simulated = Unit & { stratum: AnswerName };

/** Each agent has from none to twice the mean number of claims. A Pólya urn makes them beta-binomial. */
function auditOf({ rate, agents, likeness, checker }: World, random: Random): Simulated[] {
  const { recall, falseAlarm } = CHECKERS[checker];
  const claims: Simulated[] = [];
  for (let agent = 0; agent < agents; agent++) {
    const size = random.below(Math.round((2 * CLAIMS) / agents) + 1);
    for (let made = 0, wrong = 0; made < size; made++) {
      const isFalse = random.chance((rate * (1 - likeness) + wrong * likeness) / (1 - likeness + made * likeness));
      wrong += Number(isFalse);
      const isCalled = random.chance(isFalse ? recall : falseAlarm);
      const stratum = isCalled ? "contradicted" : random.chance(isFalse ? 0.3 : 0.6) ? "shown" : "not_shown";
      claims.push({
        stratum,
        cluster: String(agent),
        outcome: random.chance(NO_CLAIM) ? "outside" : isFalse ? "hit" : "miss",
      });
    }
  }
  return claims;
}

function reviewOf(claims: Simulated[], random: Random): Unit[] {
  const places = allot(
    countBy(claims, ({ stratum }) => stratum),
    LABELS,
  );
  return [...groupBy(claims, ({ stratum }) => stratum)].flatMap(([stratum, own]) => {
    let left = places.get(stratum) ?? 0;
    return own.map((claim, at) =>
      random.chance(left / (own.length - at)) && left-- > 0 ? claim : { stratum, cluster: claim.cluster },
    );
  });
}

/** The share of reviews whose interval held the rate, and the means of the estimate and of the interval's width. */
export function simulate(world: World, reviews: number): { coverage: number; mean: number; width: number } {
  const random = randomStream("coverage", JSON.stringify(world));
  const totals = { coverage: 0, mean: 0, width: 0 };
  for (let count = 0; count < reviews; count++) {
    const { rate, interval } = stratifiedShare(reviewOf(auditOf(world, random), random));
    totals.coverage += Number(interval[0] <= world.rate && world.rate <= interval[1]) / reviews;
    totals.mean += (rate ?? 0) / reviews;
    totals.width += (interval[1] - interval[0]) / reviews;
  }
  return totals;
}

const CLUSTERINGS = [
  { agents: 100, likeness: 0 },
  { agents: 100, likeness: 0.2 },
  { agents: 20, likeness: 0.2 },
];

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  const reviews = Number(process.argv[2] ?? 1000);
  const rows = (["good", "poor"] as const).flatMap((checker) =>
    [0.005, 0.02, 0.05, 0.1, 0.2].map((rate) => {
      const cells = CLUSTERINGS.map((clustering) => simulate({ rate, ...clustering, checker }, reviews));
      const words = cells.map(({ coverage, width }) => `${percent(coverage)} (${(width * 100).toFixed(1)})`);
      return [checker, percent(rate), `${((cells[0]?.mean ?? 0) * 100).toFixed(2)}%`, ...words];
    }),
  );
  const header = ["Checker", "True rate", "Mean estimate", "Independent", "100 agents", "20 agents"];
  console.log(markdownTable({ title: `Coverage (mean width, in points), in ${reviews} reviews a cell`, header, rows }));
}
