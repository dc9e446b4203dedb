import { existsSync } from "node:fs";
import { join } from "node:path";
import { versionChanges } from "../checker/index.js";
import { examFiles } from "../formats/exam-layout.js";
import { identityChanges } from "../formats/identity-hash.js";
import { runFiles } from "../formats/result-layout.js";
import type { RunHeader, StoredAnswer, StoredRun } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { realPath } from "../io/files.js";
import { withScratch } from "../io/scratch.js";
import { askCases, checkOutsideExam, examSecrets, type AskCasesOptions } from "../run/index.js";
import { openExam, withResultFolder } from "../verify/index.js";
import { consentedChecker, prepareAsItRan, type Consent } from "./consent.js";
import { openPublished } from "./published.js";
import { rebuildExam } from "./rebuild.js";

export interface RerunOptions extends Consent, Pick<AskCasesOptions, "concurrency" | "signal"> {
  /** The exam's folder, if it has moved. */
  exam?: string;
  /** The referee's own import of the data, for an exam that came without its record. */
  record?: string;
  /** A folder for the new answers. With one, an interrupted rerun resumes. */
  out?: string;
}

const FIRST_RUN = "--out holds the first run, and not a rerun";

type Said = Pick<StoredAnswer, "verdict" | "turn" | "quote">;

export interface Rerun {
  status: "same" | "changed" | "incomplete";
  seal: string;
  name: string;
  cases: number;
  answered: number;
  isolation: RunHeader["isolation"];
  /** How the checker that ran now differs from the one in the result. Empty if it has the same identity. */
  checker_changes: string[];
  /** The runtimes and packages that have another version now. */
  version_changes: string[];
  /** The cases whose verdict, turn or quote differs. */
  changed: { id: string; before: Said; after: Said }[];
}

function changedAnswers(first: StoredRun, second: StoredRun): Rerun["changed"] {
  const said = ({ verdict, turn, quote }: StoredAnswer): Said => ({ verdict, turn, quote });
  return [...first.answers].flatMap(([id, answer]) => {
    const again = second.answers.get(id);
    if (!again) return [];
    const [before, after] = [said(answer), said(again)];
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ id, before, after }];
  });
}

async function withItsRecord(exam: string, scratch: string, options: RerunOptions): Promise<string> {
  if (existsSync(examFiles(exam).record)) return exam;
  if (options.record === undefined) {
    const next = "Import your own copy of the data, and name it with --record.";
    throw new BenchError("input", "the exam came without its record", { next });
  }
  const { onProgress, record } = options;
  return (await rebuildExam({ manifest: exam, record, out: join(scratch, "exam"), onProgress })).exam;
}

async function rerunIn(result: string, scratch: string, options: RerunOptions): Promise<Rerun> {
  const first = await openPublished(result, options.exam);
  const { header } = first;
  const copies = existsSync(runFiles(result).checker) ? runFiles(result).checker : scratch;
  const spec = consentedChecker(header, copies, options);
  const exam = await withItsRecord(first.exam, scratch, options);
  const { seal, claims, revealed, manifest } = await openExam(exam, { ...options, seal: header.seal });

  const checker = await prepareAsItRan(spec, header, result, options);
  const checker_changes = identityChanges(header.checker, checker.identity);
  if (checker.identity.sha256 !== header.checker.sha256 && !revealed) {
    throw new BenchError(
      "usage",
      `this is another checker (${checker_changes.join("; ")}), and the exam is not spent`,
      {
        next: "Have it sit the exam with `run`, which counts its attempt.",
      },
    );
  }
  const { out = join(scratch, "answers"), concurrency, signal, onProgress, onWarning } = options;
  checkOutsideExam(out, exam);
  if (realPath(out) === realPath(result)) throw new BenchError("usage", FIRST_RUN);
  const second = await askCases({
    ...{ checker, claims, seal, out, concurrency, signal, onProgress, onWarning },
    record: examFiles(exam).record,
    redacted: manifest.record.redacted,
    hidden: [...examSecrets(exam), first.exam, result],
  });
  if (second.header.id === header.id) throw new BenchError("usage", FIRST_RUN);

  const changed = changedAnswers(first, second);
  const answered = second.answers.size;
  const status = answered < claims.length ? "incomplete" : changed.length > 0 ? "changed" : "same";
  const { isolation, versions } = second.header;
  const before = header.versions ?? header.workers?.[0]?.versions;
  const version_changes = before && versions ? versionChanges(before, versions) : [];
  const changes = { checker_changes, version_changes, changed };
  return { status, seal, name: header.name, cases: claims.length, answered, isolation, ...changes };
}

/** Asks a result's checker every case again. It is no attempt: neither the ledger nor the result changes. */
export function rerunResult(path: string, options: RerunOptions = {}): Promise<Rerun> {
  return withResultFolder(path, (result) => withScratch((scratch) => rerunIn(result, scratch, options)));
}
