import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sha256 } from "../../src/io/hash.js";
import { verifyExam } from "../../src/verify/exam.js";
import { cli, scratch } from "../support/cli.js";
import { madeUpExam, madeUpRecord } from "../support/world.js";

describe("reveal", () => {
  it("publishes the key that the manifest commits to, once, and keeps the seal", async () => {
    const { exam, seal, manifest } = await madeUpExam({ perGroup: 3 });
    expect((await cli(["reveal", exam, "--json"])).json()).toMatchObject({ seal, already: false });
    expect((await cli(["reveal", exam, "--json"])).json()).toMatchObject({ already: true });
    expect(sha256(readFileSync(join(exam, "unsealed/key.json")))).toBe(manifest.key_sha256);
    const verified = await verifyExam(exam);
    expect(verified).toMatchObject({ seal, problems: [], revealed: true });
    expect(verified.ledger.map(({ event }) => event)).toEqual(["sealed", "revealed"]);
  });

  it("refuses another exam's key, and spends nothing", async () => {
    const [{ exam }, other] = [await madeUpExam({ perGroup: 3 }), await madeUpExam({ perGroup: 2 })];
    expect((await cli(["reveal", exam, "--key", other.keyPath])).code).toBe(1);
    expect((await verifyExam(exam)).revealed).toBe(false);
  });
});

describe("erratum", () => {
  it("enters a known case in the ledger, and leaves the seal as it was", async () => {
    const { exam, seal, key } = await madeUpExam({ perGroup: 3 });
    const id = key.cases[0]!.id;
    expect((await cli(["erratum", exam, id, "--drop", "--reason", "Reads both ways."])).code).toBe(0);
    expect((await cli(["erratum", exam, "0123", "--drop", "--reason", "x"])).stderr).toContain('no case "0123"');
    expect((await cli(["erratum", exam, id, "--reason", "x"])).code).toBe(2);
    const verified = await verifyExam(exam);
    expect(verified).toMatchObject({ seal, problems: [] });
    expect(verified.ledger.slice(1)).toMatchObject([{ case: id, group: null, reason: "Reads both ways." }]);
  });
});

describe("rebuild", () => {
  async function published() {
    const built = await madeUpExam({ perGroup: 5, profile: "hard" });
    const folder = scratch();
    copyFileSync(join(built.exam, "manifest.json"), join(folder, "manifest.json"));
    const rebuild = (record: string, key = built.keyPath) =>
      cli([
        "rebuild",
        join(folder, "manifest.json"),
        "--key",
        key,
        "--record",
        record,
        "--out",
        join(folder, "exam"),
        "--json",
      ]);
    return { ...built, rebuild, out: join(folder, "exam") };
  }

  it("arrives at the same seal from the manifest, the key and another import, and marks the copy spent", async () => {
    const { seal, rebuild, out } = await published();
    expect((await rebuild(await madeUpRecord())).json().seal).toBe(seal);
    expect(await verifyExam(out, { seal })).toMatchObject({ problems: [], revealed: true });
  });

  it("names the input that differs", async () => {
    const { rebuild, record } = await published();
    const shorter = await rebuild(await madeUpRecord({ agents: 3 }));
    expect([shorter.code, shorter.stderr]).toEqual([
      1,
      expect.stringMatching(/record differs: it holds 360 turns.*from 480 turns/),
    ]);
    const wrongKey = await rebuild(record, (await madeUpExam({ perGroup: 2 })).keyPath);
    expect([wrongKey.code, wrongKey.stderr]).toEqual([1, expect.stringContaining("not the key")]);
  });
});
