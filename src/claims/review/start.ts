import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { formatValues, toJson } from "../../io/json.js";
import type { Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { counted, oneLine } from "../../io/text.js";
import type { Claim, RecordReader } from "../../record/index.js";
import { openAuditedRecord, reviewFile, type StoredAudit } from "../audit/open.js";
import { ANSWERS } from "../audit/stored.js";
import { openAudit } from "../results/verify.js";
import { jsonLines, rewrite, writeFigures } from "../audit/write.js";
import { drawClaims, hashVerdicts } from "./draw.js";
import { reviewPage, reviewSheet } from "./handouts.js";
import { REVIEW_FOLDER, type Draw } from "./stored.js";

export const DRAW_DEFAULTS = { sample: 150, seed: "1" };

export interface DrawOptions extends Observer, Overwrite {
  /** How many claims. A larger number enlarges the draw that is there, and keeps its labels. */
  sample?: number;
  seed?: string;
  /** The audited record, if it has moved. */
  record?: string;
}

export interface DrawnReview extends Draw {
  /** The paths of what a labeller is given. */
  page: string;
  sheet: string;
  sample: string;
  /** Where `force` put the review that was there. */
  set_aside?: string;
}

/** The drawn claims in their order, with their messages and without their verdicts. */
export async function drawnClaims({ claims }: StoredAudit, { ids }: Draw, record: RecordReader): Promise<Claim[]> {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const drawn: Claim[] = [];
  for (const { id, agent, time, text, context, message } of ids.flatMap((one) => byId.get(one) ?? [])) {
    // The first release kept only the id of a claim's message.
    const messages = context === undefined && message ? record.messages({ agent, from: time, before: `${time}.` }) : [];
    let whole = context;
    for await (const row of messages) if (row.id === message) whole = row.text;
    drawn.push({ id, agent, time, text, context: whole });
  }
  return drawn;
}

/** The draw that the options ask for, if it is the earlier one or holds it. */
function continued(earlier: Draw, size: number | undefined, seed: string | undefined): Draw["steps"] | undefined {
  if ((seed !== undefined && seed !== earlier.seed) || (size ?? Infinity) < earlier.ids.length) return undefined;
  return size === undefined || size === earlier.ids.length
    ? earlier.steps
    : [...earlier.steps, { size, time: new Date().toISOString() }];
}

function nextDraw(
  dir: string,
  { claims, draw: earlier }: StoredAudit,
  options: DrawOptions,
): { draw: Draw; replaces: boolean } {
  const size = options.sample && Math.min(options.sample, claims.length);
  const kept = earlier && continued(earlier, size, options.seed);
  if (earlier && !kept && !options.force) {
    throw new BenchError(
      "exists",
      `it holds a draw of ${counted(earlier.ids.length, "claim")} with the seed "${oneLine(earlier.seed ?? "")}"`,
      {
        place: join(dir, REVIEW_FOLDER),
        next: "A larger --sample with that seed adds to it. --force sets it aside for a new draw, and the figures then say so.",
      },
    );
  }
  const seed = options.seed ?? (kept && earlier.seed) ?? DRAW_DEFAULTS.seed;
  const steps = kept ?? [
    { size: size ?? Math.min(DRAW_DEFAULTS.sample, claims.length), time: new Date().toISOString() },
  ];
  const replaces = earlier !== undefined && !kept;
  const draw: Draw = {
    ...formatValues("review-draw"),
    ...{ verdicts_sha256: hashVerdicts(claims), seed, seed_sha256: sha256(seed), steps },
    earlier_draws: (earlier?.earlier_draws ?? 0) + Number(replaces),
    ...drawClaims(
      claims,
      steps.map((step) => step.size),
      sha256(seed),
    ),
  };
  const strata = ANSWERS.filter((verdict) => draw.strata[verdict].claims > 0).length;
  if (draw.ids.length < strata)
    throw new BenchError("usage", `--sample must be at least ${strata}, to draw a claim of each verdict`);
  return { draw, replaces };
}

async function setAside(dir: string): Promise<string> {
  let number = 1;
  const folder = (): string => join(dir, `${REVIEW_FOLDER}-set-aside-${number}`);
  while (existsSync(folder())) number++;
  await rename(join(dir, REVIEW_FOLDER), folder());
  return folder();
}

/** Draws a sample of an audit's claims, records the draw, and writes the page and the sheet to label them on. */
export async function drawReview(dir: string, options: DrawOptions = {}): Promise<DrawnReview> {
  const stored = await openAudit(dir);
  if (stored.claims.length === 0) throw new BenchError("input", "this audit has no claims to review", { place: dir });
  const { draw, replaces } = nextDraw(dir, stored, options);
  const record = await openAuditedRecord(dir, stored.audit, options);
  try {
    const claims = await drawnClaims(stored, draw, record);
    const set_aside = replaces ? await setAside(dir) : undefined;
    const [page, sample] = [reviewFile(dir, "page"), reviewFile(dir, "sample")];
    // A sheet may have been filled in where it lies, so none is ever replaced. Added claims get one of their own.
    const sheet = reviewFile(dir, "sheet").replace(
      /\.csv$/,
      draw.steps.length > 1 ? `-${draw.steps.length}.csv` : ".csv",
    );
    if (!existsSync(sheet)) await rewrite(sheet, await reviewSheet(claims.slice(draw.steps.at(-2)?.size), record));
    await rewrite(sample, jsonLines(claims));
    await rewrite(
      page,
      await reviewPage(claims, record, sha256(stored.audit.claims_sha256 + draw.verdicts_sha256 + draw.seed_sha256)),
    );
    await rewrite(reviewFile(dir, "draw"), toJson(draw));
    if (stored.labelled)
      await writeFigures(dir, { ...stored, draw, labelled: replaces ? undefined : stored.labelled }, record);
    return { ...draw, page, sheet, sample, set_aside };
  } finally {
    await record.close();
  }
}
