import { join } from "node:path";
import { BenchError, required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { formatValues, toJson } from "../../io/json.js";
import { counted, oneLine } from "../../io/text.js";
import type { CheckerSpec } from "../../checker/index.js";
import type { Claim, RecordReader } from "../../record/index.js";
import { askCases, prepareChecker } from "../../run/index.js";
import { findRecord, openAuditedRecord, reviewFile, type StoredAudit } from "../audit/open.js";
import { AUDIT_FILES, hashClaims, type Audit } from "../audit/stored.js";
import { openAudit } from "../results/verify.js";
import { rewrite, writeFigures } from "../audit/write.js";
import { inAskingOrder } from "../windows.js";
import type { ModelLabelOptions } from "./by-model.js";
import { joinSets, readLabels } from "./labels.js";
import { drawnClaims, drawReview, type DrawOptions } from "./start.js";
import { REVIEW_FOLDER, type Draw, type Labelled, type LabelSet, type OtherChecker, type Review } from "./stored.js";

export interface ReviewOptions extends DrawOptions, ModelLabelOptions {
  /** Files of labels. Where two label one claim, the earlier counts. With none and no model, those counted last. */
  labels?: string[];
  /** A model to label the sample. Its labels come after the files'. */
  model?: string;
  /** Another checker to score on the labelled claims. It needs no certificate. */
  checker?: CheckerSpec;
}

interface Sample {
  claims: Claim[];
  record: RecordReader;
  /** The review's. */
  folder: string;
}

/** Asks a checker about the drawn claims. The audit's folder, with its labels and verdicts, is hidden from it. */
async function askOther(
  spec: CheckerSpec,
  dir: string,
  { claims, record, folder }: Sample,
  options: ReviewOptions,
): Promise<OtherChecker> {
  const checker = await prepareChecker(spec, options);
  const seal = sha256(JSON.stringify(["review", record.summary.sha256, hashClaims(claims)]));
  const out = join(folder, "checkers", sha256(checker.identity.sha256 + seal).slice(0, 16));
  const { onProgress, onWarning, concurrency, signal } = options;
  const { header, answers } = await askCases({
    ...{ checker, claims: inAskingOrder(claims), record: record.path, seal, out },
    ...{ hidden: [dir, ...(options.labels ?? [])], onProgress, onWarning, concurrency, signal },
  });
  if (answers.size < claims.length) {
    const problem = `${oneLine(header.name)} has answered ${answers.size} of ${counted(claims.length, "claim")}`;
    throw new BenchError("incomplete", problem, { next: "The same command resumes it." });
  }
  const verdicts = claims.map(({ id }) => ({ id, verdict: required(answers.get(id), "answer").verdict }));
  return { name: spec.name ?? header.name, sha256: checker.identity.sha256, answers: verdicts };
}

async function withSample<Value>(
  dir: string,
  stored: StoredAudit & { draw: Draw },
  options: ReviewOptions,
  use: (sample: Sample) => Promise<Value>,
): Promise<Value> {
  const record = await openAuditedRecord(dir, stored.audit, options);
  const claims = await drawnClaims(stored, stored.draw, record);
  return use({ claims, record, folder: join(dir, REVIEW_FOLDER) }).finally(() => record.close());
}

/** Labels can be counted without the record. Only the page of claims cannot be written again. */
async function recordForPage(dir: string, audit: Audit, options: ReviewOptions): Promise<RecordReader | undefined> {
  if (audit.redacted) return undefined;
  const record = options.record ?? (await findRecord(dir, audit));
  if (record !== undefined) return openAuditedRecord(dir, audit, { ...options, record });
  options.onWarning?.(
    `${AUDIT_FILES.claims.html} does not show these labels, since the record was not found. --record names it.`,
  );
  return undefined;
}

/** Only the labels of drawn claims count. */
function withinDraw(given: LabelSet[], { ids }: Draw, dir: string): Pick<Labelled, "sets" | "outside"> {
  const drawn = new Set(ids);
  const outside = given.flatMap(({ labels }) => labels).filter(({ id }) => !drawn.has(id));
  const sets = given
    .map(({ by, labels }) => ({ by, labels: labels.filter(({ id }) => drawn.has(id)) }))
    .filter(({ labels }) => labels.length > 0);
  if (sets.length > 0) return { sets: joinSets(sets), outside: outside.length };
  const problem = outside[0]
    ? `no label is for a drawn claim (the first is for ${oneLine(outside[0].id, 60)})`
    : "there are no labels yet";
  throw new BenchError("input", problem, {
    place: join(dir, REVIEW_FOLDER),
    next: "Label this draw's claims, and give the file to --labels.",
  });
}

/** Counts the labels of an audit's sample, stores them, and gives the corrected rates. */
export async function scoreReview(dir: string, options: ReviewOptions = {}): Promise<Review> {
  const { labels: files = [], model, checker } = options;
  if (model !== undefined && files.length === 0) await drawReview(dir, options);
  const opened = await openAudit(dir);
  const { draw, labelled: earlier } = opened;
  if (!draw)
    throw new BenchError("usage", "no sample has been drawn, and labels count only for claims drawn beforehand", {
      place: dir,
      next: "Run `receipt-bench review` on it first.",
    });
  const isOther =
    (options.seed ?? draw.seed) !== draw.seed ||
    Math.min(options.sample ?? draw.ids.length, opened.claims.length) !== draw.ids.length;
  if (isOther)
    throw new BenchError("usage", "--sample and --seed ask for another draw than the one that was labelled", {
      place: dir,
      next: "Leave them out.",
    });

  const stored = { ...opened, draw };
  const given: LabelSet[] = [];
  for (const file of files)
    given.push(
      ...(await readLabels(
        file,
        opened.claims.map(({ id }) => id),
        options,
      )),
    );
  if (model !== undefined) {
    const { labelByModel } = await import("./by-model.js");
    const own = await withSample(dir, stored, options, (sample) => labelByModel(model, sample, options));
    // A model's labels are added to those that are there, and never take the place of a person's.
    given.push(...(files.length === 0 ? (earlier?.sets.filter(({ by }) => by !== own.by) ?? []) : []), own);
  }
  const other =
    checker && (await withSample(dir, stored, options, (sample) => askOther(checker, dir, sample, options)));
  const counting = given.length === 0 && earlier ? earlier : withinDraw(given, draw, dir);
  const others = (earlier?.others ?? []).filter((one) => one.sha256 !== other?.sha256);
  const labelled: Labelled = {
    ...formatValues("review-labels"),
    sets: counting.sets,
    outside: counting.outside,
    others: other ? [...others, other] : others,
  };
  await rewrite(reviewFile(dir, "labelled"), toJson(labelled));
  const record = await recordForPage(dir, stored.audit, options);
  return required(await writeFigures(dir, { ...stored, labelled }, record).finally(() => record?.close()), "review");
}
