import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file of this package, by its path from the package's root, whether the caller runs from src/ or dist/. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

let described: { version: string } | undefined;

export function packageVersion(): string {
  const { version }: { version: string } = (described ??= JSON.parse(
    readFileSync(packageFile("package.json"), "utf8"),
  ));
  return version;
}
