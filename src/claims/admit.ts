import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { asRecorded, type CheckerSpec } from "../checker/index.js";
import { Identity, Isolation } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { readJson, Sha256 } from "../io/json.js";
import type { Observer } from "../io/progress.js";
import { prepareChecker, type PreparedChecker } from "../run/index.js";

/** Which checker is to judge, and by what right. */
export interface JudgeOptions extends Observer {
  checker: CheckerSpec;
  /** The folder of a passing result, or its `result.json`. */
  certificate?: string;
  /** Go ahead without a certificate. Every output then says so. */
  uncertified?: boolean;
}

/** What every output says about its checker. */
export const Admission = z.object({
  checker: z.object({ name: z.string(), sha256: Sha256, isolation: Isolation }),
  certified: z.boolean(),
  certificate: z
    .object({
      seal: Sha256,
      profile: z.string(),
      bar: z.string(),
      per_group: z.int(),
      /** On the exam. */
      isolation: Isolation,
      /** The name of the exam's bank if it is public, and otherwise null. */
      public_bank: z.string().nullable(),
      /** What the exam measured, as a sentence. The first release did not say. */
      covers: z.string().optional(),
      cautions: z.array(z.string()),
    })
    .nullable(),
});
export type Admission = z.infer<typeof Admission>;

export interface Admitted {
  checker: PreparedChecker;
  standing: Admission;
  /** Paths to keep from the checker. A certificate holds its exam's answers. */
  hidden: string[];
}

const OR_GO_AHEAD = "Or add --uncertified, which marks every output.";

async function certificateOf(checker: PreparedChecker, options: JudgeOptions): Promise<Admission["certificate"]> {
  if (options.certificate === undefined && options.uncertified) return null;
  const { HOW_TO_EARN, readCertificate } = await import("../verify/certificate.js");
  const next = `${HOW_TO_EARN} ${OR_GO_AHEAD}`;
  if (options.certificate === undefined)
    throw new BenchError("uncertified", `${checker.name} has no certificate`, { next });
  try {
    const certificate = await readCertificate(options.certificate, checker.identity);
    const { seal, profile, bar, per_group, isolation, public_bank, covers, cautions } = certificate;
    return { seal, profile, bar, per_group, isolation, public_bank, covers, cautions };
  } catch (cause) {
    if (!(cause instanceof BenchError) || cause.code !== "uncertified") throw cause;
    const problem = cause.message.replace(`${cause.place}: `, "");
    if (!options.uncertified) throw new BenchError("uncertified", problem, { place: cause.place, next, cause });
    options.onWarning?.(cause.message);
    return null;
  }
}

/** The identity in a result, unverified. It only picks a version: `certificateOf` verifies, and words what is wrong. */
async function namedIn(result: string): Promise<Identity | undefined> {
  const read = await readJson(join(result, "result.json"), z.object({ checker: Identity })).catch(() => undefined);
  return read?.checker;
}

/** Reads the checker, and holds its certificate against the very bytes that will run. None of its code runs here. */
export async function admitChecker(given: JudgeOptions): Promise<Admitted> {
  const { certificate: path } = given;
  const options = { ...given, certificate: path && basename(path) === "result.json" ? dirname(path) : path };
  const reading = options.certificate === undefined ? undefined : namedIn(options.certificate);
  const [latest, named] = await Promise.all([prepareChecker(options.checker, options), reading]);
  const checker = named ? await asRecorded(latest, named, options) : latest;
  const certificate = await certificateOf(checker, options);
  const { name, identity, isolation } = checker;
  return {
    checker,
    standing: { checker: { name, sha256: identity.sha256, isolation }, certified: certificate !== null, certificate },
    hidden: options.certificate === undefined ? [] : [options.certificate],
  };
}

/** Whether the checker is certified, and by which exam. */
export function certifiedWords({ checker, certificate }: Admission): string {
  if (!certificate) return `UNCERTIFIED: ${checker.name} has no certificate, so its verdicts are of unknown worth.`;
  const { seal, profile, isolation, public_bank: bank } = certificate;
  const terms = `${profile} profile, isolation: ${isolation}, ${bank === null ? "private bank" : `public bank ${bank}`}`;
  return `${checker.name} is certified by exam ${seal} (${terms}).`;
}

/** That, then what the exam measured, and each reason why the pass may flatter the checker. A sentence or two each. */
export function admissionWords(admission: Admission): string[] {
  const { covers, cautions = [] } = admission.certificate ?? {};
  return [certifiedWords(admission), ...(covers ? [covers] : []), ...cautions.map((caution) => `Caution: ${caution}`)];
}
