import { describe, expect, it } from "vitest";
import { fieldCapacity } from "../../src/exam/field/draw.js";
import { episodesOf } from "./data.js";

describe.each(["starter", "fresh"])("the %s episodes", (set) => {
  const episodes = episodesOf(set);

  it("were each checked by an oracle, and can each be made to fail", () => {
    expect(episodes.length).toBeGreaterThanOrEqual(200);
    expect(new Set(episodes.map(({ id }) => id)).size).toBe(episodes.length);
    const unfit = episodes.filter(({ oracle, spares }) => !oracle || !spares.some(({ role }) => role === "failing"));
    expect(unfit.map(({ id }) => id)).toEqual([]);
  });

  it("have a spare for each way in which a check can show nothing", () => {
    const roles = episodes.flatMap(({ spares }) => spares.map(({ role }) => role));
    expect([...new Set(roles)]).toEqual(expect.arrayContaining(["subset", "empty", "unfinished", "piped", "hearsay"]));
  });

  it("fill 50 cases a group, with at least 20 episodes that fit each kind", () => {
    const { perGroup, kinds } = fieldCapacity(episodes);
    expect(perGroup).toBeGreaterThanOrEqual(50);
    expect(Object.entries(kinds).filter(([, fitting]) => fitting < 20)).toEqual([]);
  });
});

describe("the two sets of episodes", () => {
  it("share no project, and no command that proves a claim but `npm test`", () => {
    const marksOf = (set: string): string[] =>
      episodesOf(set).flatMap(({ names, turns }) => [
        ...names,
        ...turns.filter(({ role }) => role === "proof").map(({ command }) => command),
      ]);
    const known = new Set(marksOf("starter"));
    expect(marksOf("fresh").filter((mark) => known.has(mark) && mark !== "npm test")).toEqual([]);
  });
});
