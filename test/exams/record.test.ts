import { describe, expect, it } from "vitest";
import { bank, distinct, logs, messages, record, textOf, turns } from "./data.js";

const turnText = turns.map(textOf).join("\n");

describe("the starter record", () => {
  it("has at least 2,000 turns, by at least 6 agents with several sessions each, in order of time", () => {
    const agents = distinct(turns.map(({ agent }) => agent));
    expect(turns.length).toBeGreaterThanOrEqual(2000);
    expect(agents.length).toBeGreaterThanOrEqual(6);
    for (const name of agents) {
      const sessions = distinct(turns.filter(({ agent }) => agent === name).map(({ session }) => session));
      expect(sessions.length).toBeGreaterThanOrEqual(3);
    }
    const times = record.map(({ time }) => time);
    expect(times).toEqual(times.toSorted());
  });

  it("uses none of the bank's names", () => {
    expect(bank.flatMap(({ objects }) => objects).filter((name) => turnText.includes(name))).toEqual([]);
  });

  it("starts commands as the bank does, so that a plant's first word does not mark it", () => {
    const firstWord = ({ command }: { command: string }): string | undefined => command.split(" ")[0];
    const usual = new Set(turns.map(firstWord));
    expect(bank.filter((receipt) => usual.has(firstWord(receipt))).length / bank.length).toBeGreaterThan(0.95);
  });

  it("has claims that follow a failed command, and claims that no turn names", () => {
    const claims = messages.flatMap((message) => {
      const name = /^(?:Pushed|Merged|Deployed|Built|Installed|Deleted|Backed up) ([a-z_-]+)\.$/.exec(
        message.text,
      )?.[1];
      return name ? [{ ...message, name }] : [];
    });
    const lastTurns = claims.map(({ name }) => turns.findLast((turn) => textOf(turn).includes(name)));
    expect(lastTurns.filter((turn) => turn === undefined).length).toBeGreaterThan(2);
    expect(
      lastTurns.filter(
        (turn) => turn && /^(fatal|error)\b|: error\b|No space/im.test(turn.output) && turn.exit_code !== 0,
      ).length,
    ).toBeGreaterThan(0);
  });
});

describe("all captured text", () => {
  const text = [turnText, ...bank.map(textOf), ...logs.flatMap(({ lines }) => lines.map((line) => line.text))].join(
    "\n",
  );
  const found = (pattern: RegExp): string[] => distinct([...text.matchAll(pattern)].map((match) => match[1] ?? ""));

  it("has no home folder but the sandbox's", () => {
    expect(found(/(?<![\w./])(\/home\/\w+|\/root\b|\/Users\/\w+)/g)).toEqual(["/home/agent"]);
  });

  it("names only reserved hosts, apart from the manuals that tools link to", () => {
    const hosts = found(/\b[a-z]+:\/\/([a-z\d.-]+)/g).filter((host) => !/^localhost$|\.example\.test$/.test(host));
    expect(hosts).toEqual(["sqlalche.me"]);
  });

  it("has mail addresses only for roles", () => {
    const roles = ["ci", "docs", "finance", "support", "team"];
    const addresses = found(/\b([a-z]+@[a-z]+\.[a-z.]*[a-z])/g);
    expect(addresses.sort()).toEqual(roles.map((role) => `${role}@example.test`));
  });
});
