import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";

const topics = readdirSync(packageFile("docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "METHOD.md", "results/README.md", ...topics.map((name) => `docs/${name}`)];
const prose = (path: string) => readFileSync(path, "utf8").replace(/^```[^]*?^```/gm, "");

function anchorsOf(path: string) {
  const headings = [...prose(path).matchAll(/^#+ (.*)$/gm)];
  return headings.map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

const { files } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const packed = [...files, "README.md", "LICENSE", "package.json"].map((name) => resolve(packageFile(name)));
const isPacked = (path: string) => existsSync(path) && packed.some((name) => (path + sep).startsWith(name + sep));

it.each(pages)("every link in %s leads somewhere, in the installed package too", (page) => {
  const from = packageFile(page);
  const broken = [...prose(from).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? resolve(dirname(from), file) : from;
    return !isPacked(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("the README lists every page", () => {
  expect(topics.filter((name) => !prose(packageFile("README.md")).includes(`(docs/${name})`))).toEqual([]);
});
