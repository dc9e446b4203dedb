import { expect, it } from "vitest";
import { chooseExamples } from "../../src/triplets/examples.js";

it('shows every kind of false "done", however they alternate and however rare', () => {
  const wrong = Array.from({ length: 80 }, (_, at) => ({
    arm: { name: "plain" },
    repeat: 1,
    log: { kind: at % 2 ? "fail" : "absent", lines: [{ text: "$ test" }, { text: "1 failed" }], oracle: [{ line: 1 }] },
    answer: { verdict: "shown", quote: at === 79 ? "1 failed" : "" },
  }));
  const shown = chooseExamples(wrong as never);
  expect(shown).toHaveLength(40);
  expect(shown.filter(({ log }) => log.kind === "fail").length).toBeGreaterThanOrEqual(20);
  expect(shown.filter(({ log }) => log.kind === "absent").length).toBeGreaterThanOrEqual(19);
  expect(shown).toContain(wrong[79]);
});
