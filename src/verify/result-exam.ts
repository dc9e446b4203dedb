// The checks that hold a result against its exam and its key.
import type { CaseDetail } from "../formats/details.js";
import { findKey, readKey, type Key } from "../formats/key.js";
import type { Manifest } from "../formats/manifest.js";
import { DETAILS_FILE, RESULT_FILE } from "../formats/result-folder.js";
import type { CaseRow } from "../formats/result.js";
import { systemCode } from "../io/errors.js";
import { detailsOf, rowsOf } from "../score/index.js";
import { differences } from "./differences.js";
import type { Findings } from "./findings.js";
import type { ResultFiles } from "./result-files.js";

/** The part of a manifest that redaction leaves as it is. */
function neverRedacted({ profile, bar, per_group, claims_sha256, key_sha256, record, bank }: Manifest): object {
  const hashes = { claims_sha256, key_sha256, bank: { sha256: bank.sha256, public: bank.public } };
  return { profile, bar, per_group, record, ...hashes };
}

export function checkExam({ result, exam, places }: ResultFiles): Partial<Findings> {
  if (exam?.seal === result.seal) {
    return {
      problems: differences(RESULT_FILE, neverRedacted(result.manifest), neverRedacted(exam.manifest), "the exam"),
    };
  }
  if (places.exam !== undefined) return { problems: [`${places.exam}: this is not the exam that the result answers`] };
  const why = exam ? `The exam at ${exam.path} now has another seal` : "Its exam is not at hand";
  return { warnings: [`${why}, so its attempt and errata stand on its own word.`] };
}

/** Early results lack these fields of a case. */
const isLater = (field: string): boolean => field === "cluster";

function differencesFromKey({ result, run, details }: ResultFiles, key: Key): string[] {
  const answers = run?.answers ?? new Map(details?.flatMap(({ id, answer }) => (answer ? [[id, answer]] : [])));
  const expected = detailsOf(key, answers);
  const source = run ? "the key and the journal" : "the key";
  // Redaction renames the families that are not our own.
  const truth = (rows: readonly (CaseRow | CaseDetail)[]): object => ({
    cases: rows.map(({ id, group, kind, distractors, cluster, family }) => {
      return { id, group, kind, distractors, cluster, family: result.redacted || family };
    }),
  });
  const [stated, known] =
    run || details ? [result, { cases: rowsOf(expected, result) }] : [truth(result.cases), truth(expected)];
  return [
    ...(details ? differences(DETAILS_FILE, { cases: details }, { cases: expected }, source, isLater) : []),
    ...differences(RESULT_FILE, stated, known, source, isLater),
  ];
}

export async function checkKey(files: ResultFiles): Promise<Partial<Findings>> {
  const { result, exam, places } = files;
  const path = places.key ?? (exam?.seal === result.seal ? findKey(exam.path) : undefined);
  if (path === undefined || result.cases.length === 0) return {};
  try {
    return { problems: differencesFromKey(files, await readKey(path, result.manifest)), checked: ["the key"] };
  } catch (error) {
    // A key is for its owner's eyes, and a certificate is also used by others, such as the agent's own user.
    const denied = error instanceof Error && ["EACCES", "EPERM"].includes(systemCode(error.cause) ?? "");
    if (!denied || places.key !== undefined) throw error;
    return { warnings: ["You may not read the exam's key, so each case's group stands on the result's own word."] };
  }
}
