import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { readCertificate } from "../../src/verify/certificate.js";
import { scoreRun } from "../../src/publish/score-run.js";
import { appendToLedger } from "../../src/formats/ledger.js";
import { scratch } from "../support/cli.js";
import {
  answer,
  caseIn,
  editFile,
  examToSit,
  except,
  identity,
  perfect,
  scored,
  sit,
  type ExamToSit,
} from "../support/scripted-runs.js";

let exam: ExamToSit;
beforeAll(async () => void (exam = await examToSit()));

async function expectRefusal(dir: string, name: string, why: string, checker = identity(name)) {
  const refusal = {
    code: "uncertified",
    message: expect.stringContaining(why),
    next: expect.stringContaining("To earn a certificate"),
  };
  await expect(readCertificate(dir, checker)).rejects.toMatchObject(refusal);
}

it("certifies a first, passing attempt, for exactly that checker", async () => {
  const { dir } = await scored(exam, perfect, { name: "good" });
  expect(await readCertificate(dir, identity("good"))).toMatchObject({
    seal: exam.seal,
    profile: "classic",
    isolation: "sandbox",
    public_bank: null,
  });
  await expectRefusal(
    dir,
    "good",
    "good.ts changed",
    identity("good", { files: [{ path: "good.ts", sha256: "0".repeat(64) }] }),
  );
  await expectRefusal(dir, "good", "its options changed", identity("good", { options: { a: "b" } }));
  await expectRefusal(dir, "good", "its model changed", identity("good", { model: { name: "ollama/other" } }));
});

it("refuses a failure, and a failure edited into a pass", async () => {
  const { dir } = await scored(exam, except({ failure: [{ verdict: "shown" }] }), { name: "bad" });
  await expectRefusal(dir, "bad", "failed this exam");
  editFile(join(dir, "result.json"), (text) => text.replace('"fail"', '"pass"'));
  await expectRefusal(dir, "bad", "does not verify");
});

it("refuses a second attempt, even if the first was never scored", async () => {
  await sit(exam, perfect, { name: "twice" });
  await expectRefusal((await scored(exam, perfect, { name: "twice" })).dir, "twice", "attempt 2");
});

it("refuses an incomplete run, and one that was finished after a look at its score", async () => {
  const { dir } = await scored(exam, except({ success: [undefined] }), { name: "peeks" });
  await expectRefusal(dir, "peeks", "incomplete");
  await scoreRun(dir, { partial: true });
  answer(exam, dir, perfect);
  await scoreRun(dir);
  await expectRefusal(dir, "peeks", "partial score");
});

it("refuses an exam of 49 a group, and a folder that is no result", async () => {
  await expectRefusal((await scored(await examToSit({ perGroup: 49 }), perfect)).dir, "mine", "only 49 cases");
  await expectRefusal(scratch(), "mine", "not a result");
});

it("outlives a later reveal, is not earned after one, and falls to an erratum that fails it", async () => {
  const own = await examToSit();
  const { dir } = await scored(own, perfect);
  await appendToLedger(own.dir, own.seal, { event: "revealed" });
  expect((await readCertificate(dir, identity("mine"))).seal).toBe(own.seal);
  await expectRefusal((await scored(own, perfect, { name: "late" })).dir, "late", "had been revealed");
  const { id } = caseIn(own, "success");
  await appendToLedger(own.dir, own.seal, { event: "erratum", case: id, group: "failure", reason: "it failed" });
  await expectRefusal(dir, "mine", "errata");
});
