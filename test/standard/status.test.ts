import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { approve } from "../../src/standard/approve.js";
import { checkStandard, initStandard, sealEvidence, standardStatus } from "../../src/standard/index.js";
import { cli, scratch } from "../support/cli.js";
import { CLAIM, project, sample, type Changes } from "./sample.js";

const yes = (file: string, claim?: string) => approve(file, { claim, confirm: async () => true });
const statusOf = async (file: string) => {
  const [first] = (await standardStatus(file)).claims;
  return [first?.status, ...(first?.gaps ?? [])].join(" | ");
};

async function settled(changes?: Changes) {
  const made = project(changes);
  await yes(made.file);
  await sealEvidence(made.file);
  return made;
}

describe("status", () => {
  test("a claim climbs to done as its evidence is sealed and the standard approved", async () => {
    const { file } = project();
    expect(await statusOf(file)).toBe('reported, not verified | "a.log" is not sealed | "b.log" is not sealed');
    await sealEvidence(file);
    expect(await statusOf(file)).toBe("waiting on the owner | the standard is not approved");
    await yes(file);
    expect(await statusOf(file)).toBe("done");
  });

  test("changed or missing evidence takes done away, and the exit code says so", async () => {
    const { cwd, file, put } = await settled();
    expect(await cli(["standard", "status", file])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("c1: done"),
    });
    put("a.log", "abd");
    expect(await statusOf(file)).toBe('partly done | "a.log" has changed since it was sealed');
    expect(await cli(["standard", "status", file])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("c1: partly done"),
    });
    rmSync(join(cwd, "b.log"));
    expect(await statusOf(file)).toMatch(/^reported, not verified .* "b.log" is missing/);
  });

  test.for<[string, Changes, RegExp]>([
    ["dropping a sealed file", { claim: { evidence: ["a.log"] } }, /^partly done.*"b.log" was sealed/],
    ["rewording the claim", { claim: { claim: "All is well." } }, /^reported.*sealed for "The tests pass."/],
    ["checking one's own work", { claim: { checked_by: "Build Bot" } }, /^reported.*also its checker/],
    ["hiding the producer", { claim: { produced_by: null } }, /^reported.*no producer/],
    ["an unknown class", { workClass: { class_id: "other" } }, /^reported.*no class "bugfix"/],
    ["a class that takes a summary", { workClass: { proof: "summary" } }, /^reported.*fails M3/],
    ["a repeated id", { top: { claims: [CLAIM, CLAIM] } }, /^reported.*same id/],
    ["saying less", { claim: { said: "in progress" } }, /^reported.*it says "in progress"/],
    ["admitting a gap", { claim: { said: "partly_done", gap: "no Windows run" } }, /^partly done \| no Windows run$/],
    ["a looser standard", { workClass: { proof: "any log" } }, /^waiting.*standard has changed/],
    ["another checker", { claim: { checked_by: "other bot" } }, /^waiting.*names "ci" as checker/],
    ["a link", { claim: { evidence: [...CLAIM.evidence, "https://example.org/1"] } }, /^waiting.*cannot be sealed/],
  ])("%s takes done away", async ([, changes, expected]) => {
    const { file, edit } = await settled();
    edit(changes);
    expect(await statusOf(file)).toMatch(expected);
  });

  test("a new layout and new claims leave done alone", async () => {
    const { file, put } = await settled();
    const { owner, classes } = sample();
    put("evidence.json", JSON.stringify({ claims: [CLAIM, { ...CLAIM, claim_id: 2 }], classes, owner }, null, 4));
    expect(await statusOf(file)).toBe("done");
  });

  test("a claim that admits its gap is not overstated", async () => {
    const { file } = await settled({ claim: { said: "partly done" } });
    expect((await standardStatus(file)).claims).toMatchObject([{ status: "partly done", overstated: false }]);
  });
});

describe("seal", () => {
  test("records each file's sha256, and leaves the standard as it was", async () => {
    const { cwd, file } = project();
    expect((await cli(["standard", "seal"], { cwd })).code).toBe(0);
    expect(JSON.parse(readFileSync(join(cwd, "evidence.seals.json"), "utf8")).seals[0].files[0]).toEqual({
      path: "a.log",
      sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", // FIPS 180's example, "abc".
    });
    expect(readFileSync(file, "utf8")).toBe(JSON.stringify(sample()));
  });

  test("sealing again does not bless a changed file without --force", async () => {
    const { file, put } = await settled();
    put("a.log", "edited");
    expect(await cli(["standard", "seal", file])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("--force"),
    });
    expect(await statusOf(file)).toMatch(/^partly done/);
    await sealEvidence(file, { force: true });
    expect(await statusOf(file)).toBe("done");
  });

  test("names what it cannot seal, and adds it once it is there", async () => {
    const { cwd, file, put } = await settled({ claim: { evidence: ["a.log", "logs", "logs\\late.log", "empty.log"] } });
    mkdirSync(join(cwd, "logs"));
    put("empty.log", "");
    expect((await sealEvidence(file)).claims[0]?.problems).toEqual([
      '"logs" is not a file',
      '"logs\\late.log" is missing: there is no such file',
      '"empty.log" is empty',
    ]);
    put("logs/late.log", "ok");
    expect((await sealEvidence(file)).claims).toMatchObject([{ outcome: "sealed", files: { length: 2 } }]);
  });

  test("claims sealed at the same time all keep their seals", async () => {
    const ids = ["a", "b", "c", "d"];
    const { file } = project({ top: { claims: ids.map((claim_id) => ({ ...CLAIM, claim_id })) } });
    await Promise.all(ids.map((claim) => sealEvidence(file, { claim })));
    expect((await sealEvidence(file)).claims.map(({ outcome }) => outcome)).toEqual(ids.map(() => "unchanged"));
  });

  test("a damaged seals file is refused, not replaced", async () => {
    const { file, put } = project();
    put("evidence.seals.json", "{}");
    await expect(sealEvidence(file, { force: true })).rejects.toThrow("evidence.seals.json");
  });
});

describe("an approval", () => {
  const personal = { workClass: { checker_is_person: true } };

  test("of a claim ends when its evidence changes, even if that is sealed anew", async () => {
    const { file, put } = await settled(personal);
    expect(await statusOf(file)).toBe("waiting on the owner | the claim is not approved (its class needs a person)");
    await yes(file, "c1");
    expect(await statusOf(file)).toBe("done");
    put("a.log", "edited");
    expect(await statusOf(file)).toMatch(/^partly done/);
    await sealEvidence(file, { force: true });
    expect(await statusOf(file)).toMatch(/^waiting on the owner.*changed since it was approved/);
  });

  test("outlasts the change of said from waiting to done", async () => {
    const { file, edit } = await settled({ ...personal, claim: { said: "waiting on the owner" } });
    await yes(file, "c1");
    edit(personal);
    expect(await statusOf(file)).toBe("done");
  });

  test("is refused for a faulty standard, an unsealed claim or an unknown one", async () => {
    await expect(yes(project({ top: { owner: "tbd" } }).file)).rejects.toThrow("M1");
    await expect(yes(project().file, "c1")).rejects.toThrow("not sealed");
    await expect(yes(project().file, "c9")).rejects.toThrow('no claim has the id "c9"');
  });

  test("is refused if the file changes while the owner reads", async () => {
    const { file, edit } = project();
    const confirm = async () => (edit({ workClass: { proof: "any log" } }), true);
    await expect(approve(file, { confirm })).rejects.toThrow("changed while");
    expect((await standardStatus(file)).approval).toBe("none");
  });
});

describe("init", () => {
  test("its starting point is clean once it has an owner, and not before", async () => {
    const file = join(scratch(), "evidence.json");
    await initStandard(file);
    expect((await checkStandard(file)).findings.map(({ id }) => id)).toEqual(["M1", "M2", "M2"]);
    await initStandard(file, { owner: "maintainer-1", force: true });
    expect((await checkStandard(file)).findings).toEqual([]);
  });

  test("an agent that follows the snippet reaches done once ci has checked", async () => {
    const { cwd, file, put } = project();
    await cli(["standard", "init", "--owner", "maintainer-1", "--force"], { cwd });
    const example = JSON.parse(
      /```json(.*?)```/s.exec(readFileSync(join(cwd, "evidence.agents.md"), "utf8"))?.[1] ?? "",
    );
    put(
      "evidence.json",
      JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), claims: [{ ...example, checked_by: "ci" }] }),
    );
    mkdirSync(join(cwd, "evidence"));
    put(example.evidence[0], "3 passed");
    await yes(file);
    await sealEvidence(file);
    expect(await statusOf(file)).toBe("done");
  });

  test("writes neither file if one is there", async () => {
    const { cwd, file } = project();
    await expect(initStandard(file)).rejects.toThrow("already exists");
    expect(existsSync(join(cwd, "evidence.agents.md"))).toBe(false);
  });
});
