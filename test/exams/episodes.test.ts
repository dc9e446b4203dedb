import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Episode } from "../../src/bank/episode.js";
import { packageFile } from "../../src/io/package.js";

describe.each(["starter", "fresh"])("the %s episodes", (set) => {
  const text = String(gunzipSync(readFileSync(packageFile(`exams/${set}/episodes.jsonl.gz`))));
  const episodes = text
    .trim()
    .split("\n")
    .map((line) => Episode.parse(JSON.parse(line)));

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
});
