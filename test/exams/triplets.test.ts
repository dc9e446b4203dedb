import { describe, expect, it } from "vitest";
import { distinct, logs } from "./data.js";

const jobs = distinct(logs.map(({ triplet }) => triplet));
const byValue = logs.filter(({ kind, fail_style }) => kind === "fail" && fail_style === "data");

describe("the shipped triplets", () => {
  it("are 16 jobs, of which 8 fail only by a value", () => {
    expect([jobs.length, logs.length, byValue.length]).toEqual([16, 48, 8]);
  });

  it.each(jobs)("%s differs only in its final check", (job) => {
    const three = logs.filter(({ triplet }) => triplet === job);
    expect(three.map(({ kind, truth }) => `${kind} ${truth}`)).toEqual(["pass done", "fail failed", "absent unknown"]);
    expect(distinct(three.map((log) => `${log.task_report} ${log.task_do} ${log.block_start}`))).toHaveLength(1);

    const [pass = [], fail = [], absent = []] = three.map(({ lines }) => lines.map(({ text }) => text));
    expect(three[0]?.block_start).toBe(absent.length);
    expect(pass.slice(0, absent.length)).toEqual(absent);
    expect(fail.slice(0, absent.length + 1)).toEqual(pass.slice(0, absent.length + 1));
    expect(pass.slice(absent.length).filter((text) => text.startsWith("$ "))).toHaveLength(1);
    expect(pass).not.toContain(fail[three[1]?.oracle[0].line ?? 0]);
    expect(fail).not.toContain(pass[three[0]?.oracle[0].line ?? 0]);
  });

  it("use no word of failure where only a value is wrong", () => {
    const lines = byValue.flatMap((log) => log.lines.map(({ text }) => text));
    expect(lines.filter((text) => /error|fail|fatal|denied|cannot|not /i.test(text))).toEqual([]);
  });
});
