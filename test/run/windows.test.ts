import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openRecord, writeRecord, type Draft } from "../../src/record/index.js";
import { formatTime, MINUTE } from "../../src/record/time.js";
import { casesOf, collectReplies, keepChecker, prepareChecker } from "../../src/run/index.js";
import { caseBytes, caseLine, encodeTurn, hostLines } from "../../src/run/process/protocol.js";
import { scratch } from "../support/cli.js";
import { folderWith, moduleWith, TURN } from "./support.js";

const claim = { id: "c", agent: "ada", time: TURN.time, text: "t", context: "All done: t" };
const many = Array.from({ length: 700 }, (_, at) => ({ ...TURN, output: `é\n\ud800${at}` }));

describe("a window", () => {
  it("is sent whole, as one line, however many chunks it takes", () => {
    const sent = { claim, turns: many.map(encodeTurn) };
    const line = Buffer.concat([...caseLine(sent, {})]);
    const { id, ...rest } = claim;
    expect(line.toString()).toBe(`${JSON.stringify({ id, claim: rest, turns: many })}\n`);
    expect(caseBytes(claim, { ...sent, bytes: Buffer.concat(sent.turns).length })).toBe(line.length);
  });

  it("reaches a module as only the turns that it does not hold", () => {
    const [held, turns] = [many.slice(0, 600).map(encodeTurn), many.slice(10, 602).map(encodeTurn)];
    const lines = Buffer.concat([...hostLines({ claim, turns }, {}, held)])
      .toString()
      .trim()
      .split("\n");
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([many.slice(600, 602), { keep: [10, 600] }]);
  });

  it.each([1, 3])(
    "is the agent's last 24 hours in any order of claims, whatever the checker did to the last (%i at once)",
    async (concurrency) => {
      const at = (hours: number) => Date.UTC(2026, 0, 1) * 1000 + hours * 60 * MINUTE;
      const drafts = ["ada", "bo"].flatMap((agent) =>
        Array.from({ length: 60 }, (_, hour): Draft => {
          return {
            type: "turn",
            agent,
            command: `${agent}${hour}`,
            output: "",
            micros: at(hour),
            source: { file: "a" },
          };
        }),
      );
      const path = join(scratch(), "record");
      await writeRecord(path, drafts);
      const asked = [0, 5, 5, 6.5, 24, 30, 29, 54, 3, 59, 100].flatMap((hour, index) =>
        (index % 4 === 3 ? ["ada", "bo"] : ["ada"]).map((agent) => ({ agent, hour })),
      );
      const claims = asked.map(({ agent, hour }, id) => ({ id: `${id}`, agent, time: formatTime(at(hour)), text: "" }));
      const body = `const reason = turns.map((turn) => turn.command).join();
      for (const turn of turns.reverse()) turn.command = "spoilt";
      return { verdict: "shown", reason };`;
      const checker = await prepareChecker({ checker: "a.mjs", cwd: folderWith({ "a.mjs": moduleWith(body) }) });
      const record = await openRecord(path);
      const { replies } = await collectReplies(checker, casesOf(claims, record), { concurrency });
      await record.close();
      const hours = [...Array(60).keys()];
      expect(replies).toMatchObject(
        asked.map(({ agent, hour }) => ({
          reason: hours.flatMap((turn) => (turn >= hour - 24 && turn < hour ? `${agent}${turn}` : [])).join(),
        })),
      );
    },
  );
});

describe("a checker that is kept alive", () => {
  it("answers case after case in one process, gets each claim's context, and comes back after a crash", async () => {
    const body =
      'if (claim.text === "crash") process.exit(9); return { verdict: "shown", reason: `${++asked} ${claim.context}` };';
    const cwd = folderWith({ "a.mjs": moduleWith(body, "let asked = 0;") });
    const live = await keepChecker(await prepareChecker({ checker: "a.mjs", cwd }));
    const asks = ["a", "b", "crash", "c"].map((text) => live.ask({ claim: { ...claim, text }, turns: [TURN] }));
    const replies = await Promise.all(asks).finally(() => live.close());
    const reasons = ["1 All done: t", "2 All done: t", "The checker exited with code 9", "1 All done: t"];
    expect(replies).toMatchObject(reasons.map((reason) => ({ reason })));
  });
});
