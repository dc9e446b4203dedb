import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** A relative path that is spelled the same on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/");
}

/** The path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  if (existsSync(full)) return realpathSync.native(full);
  return dirname(full) === full ? full : join(realPath(dirname(full)), basename(full));
}

/** The folder itself, then each one above it. */
export function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** False for anything else, and for a word that cannot be a path at all. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** Relative entries of PATH are passed over, so that no file is run for lying in the working folder. */
export function findOnPath(name: string): string | undefined {
  const endings = process.platform === "win32" ? ["", ".exe", ".com"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(isProgram);
}

/** The node_modules folders in which Node looks for the packages of a file in `folder`, nearest first. */
export function packageFolders(folder: string): string[] {
  return foldersUp(folder)
    .map((above) => join(above, "node_modules"))
    .filter(isFolder);
}
