import { expect, it } from "vitest";
import { bankFile, madeUpExam, madeUpReceipts, madeUpRecord } from "../support/world.js";

type Exam = Awaited<ReturnType<typeof madeUpExam>>;
const deciding = ({ key }: Exam) => key.cases.filter((one) => one.deciding).map(({ receipt }) => receipt);

it("uses no receipt that decided a case of an excluded exam", async () => {
  const record = await madeUpRecord();
  const first = await madeUpExam({ record, perGroup: 30 });
  const second = await madeUpExam({ record, perGroup: 30, exclude: [first.keyPath] });
  expect(new Set([...deciding(first), ...deciding(second)]).size).toBe(120);
  const both = [first.keyPath, second.keyPath];
  await expect(madeUpExam({ record, perGroup: 1, exclude: both })).rejects.toThrow(/fills 0 cases/);
});

it.each(["run", "tool"] as const)("puts no %s in both parts of a split", async (by) => {
  const tools = ["push", "test", "deploy", "lint", "send", "merge"];
  const receipts = madeUpReceipts(10, tools).map((receipt) => ({ ...receipt, run: `run-${receipt.pair!.at(-1)}` }));
  const [record, bank] = [await madeUpRecord(), bankFile(receipts)];
  const used = async (part: number) => {
    const ids = deciding(await madeUpExam({ record, bank, perGroup: 8, split: `${by}:${part}/2` }));
    return receipts.filter(({ id }) => ids.includes(id)).map(({ run, family }) => (by === "run" ? run : family));
  };
  const [first, second] = [await used(1), await used(2)];
  expect([first.length, second.filter((name) => first.includes(name))]).toEqual([16, []]);
});
