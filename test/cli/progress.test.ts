import { afterEach, expect, it, vi } from "vitest";
import { ProgressDisplay, timeLeft } from "../../src/cli/progress.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

it.each([
  [4000, 10, 140, ", 56 s left"],
  [60_000, 10, 140, ", 14 min left"],
  [102_000, 1, 149, ", 4.2 h left"],
  [4000, 0, 150, ""],
])("after %i ms for %i, with %i to go, it says %j", (elapsed, advanced, remaining, words) => {
  expect(timeLeft(elapsed, advanced, remaining)).toBe(words);
});

it("times a resumed stage by this run's pace, and starts afresh when a stage repeats", () => {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const display = new ProgressDisplay();
  const at = (done: number) => display.update({ stage: "Asking", done, total: 150, unit: "cases" });
  at(100);
  vi.advanceTimersByTime(10_000);
  at(110);
  at(0);
  display.clear();
  const drawn = write.mock.calls.map(([text]) => String(text)).join("");
  expect(drawn).toContain("110/150 cases, 40 s left");
  expect(drawn).not.toContain(" 0/150");
});
