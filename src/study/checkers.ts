import { resolve } from "node:path";
import { BenchError } from "../io/errors.js";
import { realPath } from "../io/files.js";
import { isWithin } from "../io/paths.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { PUBLIC_BANKS } from "../bank/index.js";
import type { Identity } from "../formats/run.js";
import type { CheckerName, StoredStudy } from "../formats/study.js";
import { namedByIdentity } from "../report/index.js";
import { prepareChecker } from "../run/index.js";
import { about, type StudyChecker, type StudySpec } from "./spec.js";
import { checkerFolder } from "./folder.js";

export interface ReadyChecker extends StudyChecker, CheckerName {
  checker: Identity;
}

export interface CheckerSetting extends Observer {
  out: string;
  queue?: string;
  /** Looks up a model. By default, its server is asked. */
  describe?: Parameters<typeof prepareChecker>[2];
}

/** The study's folder holds every key, a bank each label, and the logs each episode as it was before it was changed. */
function checkSeesNoTruth({ spec }: StudyChecker, { exams }: StudySpec, out: string): void {
  const origins = exams.flatMap(({ from, build: { profile, bank } }) => [
    ...(profile === "field" ? ("record" in from ? [from.record] : from.logs) : []),
    ...(bank === undefined || PUBLIC_BANKS.some((shipped) => shipped === bank) ? [] : [bank]),
  ]);
  for (const granted of [...(spec.allowRead ?? []), ...(spec.include ?? [])]) {
    const path = realPath(resolve(spec.cwd ?? ".", granted));
    const seen = [out, ...origins].find(
      (secret) => isWithin(path, realPath(secret)) || isWithin(realPath(secret), path),
    );
    if (seen === undefined) continue;
    throw new BenchError("usage", `through "${oneLine(granted)}" it could read ${seen}, which gives the answers away`, {
      next: "Name only the files that it needs.",
    });
  }
}

/** Reads and hashes every checker, and runs none. */
export async function readyCheckers(
  whole: StudySpec,
  study: StoredStudy,
  setting: CheckerSetting,
): Promise<ReadyChecker[]> {
  const ready: (StudyChecker & Pick<ReadyChecker, "checker" | "name" | "given">)[] = [];
  for (const entry of whole.checkers) {
    const { spec, place } = entry;
    await about(
      `checker "${oneLine(String(spec.name ?? spec.checker ?? spec.command ?? spec.batch), 60)}"`,
      place,
      async () => {
        checkSeesNoTruth(entry, whole, setting.out);
        const here = setting.queue === undefined ? spec : { ...spec, isolation: "process" as const };
        const { identity, name, label } = await prepareChecker(here, setting, setting.describe);
        const twin = ready.find(({ checker }) => checker.sha256 === identity.sha256);
        if (twin) {
          throw new BenchError("input", `it is the same checker as the one at ${twin.place}`, {
            next: "Remove one. Names, endpoints and grants are no part of a checker's identity.",
          });
        }
        ready.push({ ...entry, checker: identity, name, given: label !== undefined });
      },
    );
  }
  return namedByIdentity(ready).map((entry) => ({
    ...entry,
    // What tells two checkers apart was not chosen for publication.
    given: entry.given && entry.name === oneLine(entry.spec.name ?? ""),
    folder: study.names[entry.checker.sha256]?.folder ?? checkerFolder(entry.name, entry.checker.sha256),
  }));
}
