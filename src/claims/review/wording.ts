import { percent, percentRange } from "../../io/table.js";
import { listed, counted, figure } from "../../io/text.js";
import { LEAST_CLUSTERS } from "../../score/index.js";
import type { Review } from "./stored.js";

export const isModel = (by: string): boolean => /^model\b/i.test(by);

/** "150 labels by Ada and model:ollama/gemma4:12b (partly model-labelled)" */
export function labelWords({ labelled, labellers }: Review): string {
  const names = labellers.filter(({ used }) => used > 0).map(({ by }) => by);
  const mark = names.every(isModel) ? " (model-labelled)" : names.some(isModel) ? " (partly model-labelled)" : "";
  return `${counted(labelled, "label")} by ${listed(names)}${mark}`;
}

/** What the labels make of the rate of contradicted claims. */
export function reviewWords(review: Review): string[] {
  const { rate, interval, labels_to_halve: more } = review.corrected.contradicted;
  const range = `95% interval ${percentRange(interval)}`;
  if (rate === null) return [`${labelWords(review)} give no corrected rate (${range}).`];
  return [
    `Corrected with ${labelWords(review)}, ${percent(rate)} are contradicted (${range}).`,
    more === null
      ? "Labelling every claim would not halve that interval: it takes more claims."
      : `About ${figure(more)} more labels would halve that interval.`,
  ];
}

/** Why the corrected rates may mislead. */
export function reviewCautions({
  drawn,
  skipped,
  not_reached,
  outside,
  earlier_draws,
  clustered,
  corrected,
}: Review): string[] {
  return [
    skipped > 0 &&
      `${figure(skipped)} of the ${figure(drawn)} drawn claims were passed over, and may be unlike the rest. The rates leave them out, and the intervals hold whatever their labels would be.`,
    not_reached > 0 &&
      `The last ${figure(not_reached)} of the ${figure(drawn)} drawn claims have no label yet. The rest are a smaller random sample.`,
    outside > 0 &&
      `Left out: ${counted(outside, "label")} for claims outside the draw, since claims picked in any other way would bias the rates.`,
    corrected.contradicted.rate === null && "A rate needs a label on a claim of each verdict, and one that is a claim.",
    earlier_draws > 0 && `${counted(earlier_draws, "earlier draw")} from this audit had been set aside.`,
    !clustered &&
      `With fewer than ${LEAST_CLUSTERS} agents, the intervals treat claims as independent, and speak only of these agents.`,
    "The corrected rates take the labels as true, and say nothing of claims that the spotter missed.",
  ].filter((caution) => caution !== false);
}
