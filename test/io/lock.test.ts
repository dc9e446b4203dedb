import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { withLock } from "../../src/io/lock.js";
import { scratch } from "../support/cli.js";

vi.mock("node:fs/promises", async (original) => ({
  ...(await original<object>()),
  async writeFile(path: string) {
    writeFileSync(path, "");
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  },
}));

it("names the folder and leaves nothing in it when the disk is too full for a lock", async () => {
  const folder = scratch();
  await expect(withLock(join(folder, "lock"), async () => 1)).rejects.toThrow(`${folder}: the disk is full`);
  expect(readdirSync(folder)).toEqual([]);
});
