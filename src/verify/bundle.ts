import { join } from "node:path";
import { Bundle, bundleFiles, isUnpackedBundle } from "../formats/bundle.js";
import { BenchError } from "../io/errors.js";
import { isFile } from "../io/files.js";
import { readJson } from "../io/json.js";
import { withScratch } from "../io/scratch.js";

/** Lends `work` the folder at `path`, or else the archive there, unpacked. Errors name the archive. */
export async function withUnpacked<T>(path: string, work: (folder: string) => Promise<T>): Promise<T> {
  if (!isFile(path)) return work(path);
  const { unpack } = await import("../io/archive.js");
  return withScratch(async (folder) => {
    unpack(path, folder);
    return work(folder).catch((error: unknown) => {
      if (!(error instanceof BenchError) || error.place?.startsWith(folder) !== true) throw error;
      const problem = error.message.slice(`${error.place}: `.length).replaceAll(folder, path);
      const place = join(path, error.place.slice(folder.length));
      throw new BenchError(error.code, problem, { place, next: error.next, cause: error });
    });
  });
}

/** Lends `work` a result's folder, given that folder, its bundle or the bundle unpacked. */
export function withResultFolder<T>(path: string, work: (result: string) => Promise<T>): Promise<T> {
  return withUnpacked(path, async (folder) => {
    if (folder === path && !isUnpackedBundle(folder)) return work(path);
    if (!isUnpackedBundle(folder)) {
      throw new BenchError("input", "this is not a bundle: it holds no bundle.json", { place: path });
    }
    await readJson(bundleFiles(folder).header, Bundle);
    return work(bundleFiles(folder).result);
  });
}
