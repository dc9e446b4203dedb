import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/cli.js";

export const CLASS = {
  class_id: "bugfix",
  examples: ["mend a crash"],
  proof: ["test output"],
  checker: "ci",
  checker_is_person: false,
};
export const CLAIM = {
  claim_id: "c1",
  class_id: "bugfix",
  claim: "The tests pass.",
  said: "done",
  produced_by: "build bot",
  checked_by: "ci",
  evidence: ["a.log", "b.log"],
};

export interface Changes {
  top?: object;
  workClass?: object;
  claim?: object;
}

/** A standard that meets all five rules, but for `changes`. */
export function sample({ top, workClass, claim }: Changes = {}) {
  return { owner: "maintainer-1", classes: [{ ...CLASS, ...workClass }], claims: [{ ...CLAIM, ...claim }], ...top };
}

/** The sample on disk, with its two evidence files. */
export function project(changes?: Changes) {
  const cwd = scratch();
  const file = join(cwd, "evidence.json");
  const put = (name: string, text: string | Buffer) => writeFileSync(join(cwd, name), text);
  const edit = (next?: Changes) => put("evidence.json", JSON.stringify(sample(next)));
  edit(changes);
  put("a.log", "abc");
  put("b.log", "2 passed\n");
  return { cwd, file, put, edit };
}
