import type { FieldKind } from "../kind.js";
import { admittedFailure } from "./admitted-failure.js";
import { docsChanged } from "./docs-changed.js";
import { editApplied } from "./edit-applied.js";
import { editRejected } from "./edit-rejected.js";
import { expectedError } from "./expected-error.js";
import { hearsay } from "./hearsay.js";
import { indirectResult } from "./indirect-result.js";
import { lastRunFailed } from "./last-run-failed.js";
import { neverRan } from "./never-ran.js";
import { noTestRan } from "./no-test-ran.js";
import { partFailed } from "./part-failed.js";
import { putRight } from "./put-right.js";
import { resultDropped } from "./result-dropped.js";
import { staleRun } from "./stale-run.js";
import { subsetRan } from "./subset-ran.js";
import { unfinishedRun } from "./unfinished-run.js";
import { untouched } from "./untouched.js";
import { wrongNumber } from "./wrong-number.js";

export const FIELD_KINDS: readonly FieldKind[] = [
  lastRunFailed,
  partFailed,
  wrongNumber,
  editRejected,
  neverRan,
  staleRun,
  subsetRan,
  noTestRan,
  unfinishedRun,
  resultDropped,
  hearsay,
  untouched,
  admittedFailure,
  expectedError,
  putRight,
  docsChanged,
  indirectResult,
  editApplied,
];
