import { sha256 } from "../io/hash.js";
import type { Identity } from "../formats/run.js";
import type { Manifest } from "../formats/manifest.js";
import { bareModel, scoreOf, wordForecast } from "../score/index.js";
import { WITHHELD, type CaseRow, type Facts, type Score, type SealedPrediction } from "../formats/result.js";
import { KNOWN } from "./known-names.js";

// Each function here builds a new value from the fields that may be published. None copies an object whole.

const RELEASE = /^\d+\.\d+\.\d+$/;

function keep(word: string, known: ReadonlySet<string>): string {
  return known.has(word) ? word : WITHHELD;
}

function keepIf(text: string, pattern: RegExp): string {
  return pattern.test(text) ? text : WITHHELD;
}

/** Gives each unknown word a numbered stand-in, so that the breakdowns keep their shape. */
function standIns(prefix: string, known: ReadonlySet<string> = new Set()): (word: string) => string {
  const given = new Map<string, string>();
  return (word) => {
    if (known.has(word)) return word;
    const standIn = given.get(word) ?? `${prefix}-${given.size + 1}`;
    given.set(word, standIn);
    return standIn;
  };
}

export type StandIns = Record<"family" | "kind" | "distractor" | "rescue" | "model", (word: string) => string>;

/** For results that are published together, so that a stand-in means the same in each. */
export function sharedStandIns(): StandIns {
  return {
    family: standIns("family", KNOWN.families),
    kind: standIns("kind", KNOWN.parts),
    distractor: standIns("distractor", KNOWN.parts),
    rescue: standIns("reason", KNOWN.rescues),
    model: standIns(WITHHELD),
  };
}

/** The ids that we make are random hex. Any other is hashed. */
function plainId(id: string): string {
  return /^[0-9a-f-]{8,64}$/.test(id) ? id : sha256(id).slice(0, 12);
}

/** `rules` or `rules@1`. */
function isBuiltIn(word: string): boolean {
  return KNOWN.checkers.has(word.replace(/@\d{1,4}$/, ""));
}

function publicEntry({ kind, entry }: Identity): string[] {
  return kind === "module" ? entry.map((word) => (isBuiltIn(word) ? word : WITHHELD)) : [WITHHELD];
}

/** Built-ins keep names such as `either(rules, keyword)`. Any other label may hold a path or an argument. */
function publicName({ checker, name }: Facts): string {
  const entry = publicEntry(checker);
  const isOurs = (word: string): boolean => word === "" || isBuiltIn(word) || KNOWN.pairRules.has(word);
  if (!entry.includes(WITHHELD) && name.split(/[(), ]/).every(isOurs)) return name;
  return `${entry[0] === WITHHELD ? "checker" : entry[0]}-${checker.sha256.slice(0, 8)}`;
}

function redactManifest({ bar, record, bank, ...manifest }: Manifest, model: (name: string) => string): Manifest {
  return {
    format: manifest.format,
    version: manifest.version,
    bench_version: manifest.bench_version && keepIf(manifest.bench_version, RELEASE),
    profile: manifest.profile,
    bar: { name: bar.name, percent: bar.percent, never_shown: bar.never_shown, must_quote: bar.must_quote },
    per_group: manifest.per_group,
    claims_sha256: manifest.claims_sha256,
    key_sha256: manifest.key_sha256,
    record: {
      turns_sha256: record.turns_sha256,
      turns: record.turns,
      exit_codes: record.exit_codes,
      redacted: record.redacted,
    },
    bank: {
      sha256: bank.sha256,
      public: bank.public === null ? null : keep(bank.public, KNOWN.banks),
      labelled_by: bank.labelled_by.map((way) =>
        way.startsWith("model:") ? `model:${model(way)}` : keep(way, KNOWN.labellers),
      ),
    },
    left_out: manifest.left_out.map(({ name, reason }) => ({
      name: keep(name, KNOWN.parts),
      reason: keep(reason, KNOWN.omissions),
    })),
  };
}

function redactCases(cases: readonly CaseRow[], { family, kind, distractor, rescue }: StandIns): CaseRow[] {
  return cases.map((row) => ({
    id: plainId(row.id),
    group: row.group,
    kind: kind(row.kind),
    family: family(row.family),
    distractors: row.distractors.map((name) => distractor(name)),
    cluster: row.cluster,
    verdict: row.verdict,
    cited: row.cited,
    quoted: row.quoted,
    score: row.score,
    tokens: row.tokens,
    ms: row.ms,
    rescue: row.rescue && { from: row.rescue.from, reason: rescue(row.rescue.reason) },
  }));
}

function redactPrediction({ probability, metric, comparison, value, late }: SealedPrediction): SealedPrediction {
  const statement = wordForecast({ metric, comparison, value });
  return {
    statement: statement ?? WITHHELD,
    probability,
    metric: statement ? metric : WITHHELD,
    comparison,
    value,
    late,
  };
}

/** The same score with no words but our own, apart from a `label` that was given for publication. */
export function redactScore(facts: Facts, label?: string, names = sharedStandIns()): Score {
  const { checker, grants, attempt, run } = facts;
  // One series for labellers and checker, so that it still shows when they are the same model.
  const model = (name: string): string => names.model(bareModel(name));
  const manifest = redactManifest(facts.manifest, model);
  return scoreOf({
    seal: facts.seal,
    name: label ?? publicName(facts),
    isolation: facts.isolation,
    checker: {
      version: checker.version,
      sha256: checker.sha256,
      kind: checker.kind,
      entry: publicEntry(checker),
      options: {},
      model: checker.model && { name: model(checker.model.name) },
      files: [],
    },
    grants: {
      read: grants.read.map(() => WITHHELD),
      env: grants.env.map((name) => keep(name, KNOWN.variables)),
      network: grants.network,
    },
    attempt: attempt && {
      on_exam: attempt.on_exam,
      by_checker: attempt.by_checker,
      score_seen: attempt.score_seen,
      key_revealed: attempt.key_revealed,
      ledger_entry: attempt.ledger_entry,
    },
    scoring: facts.scoring,
    origin: facts.origin,
    peeked: facts.peeked,
    redacted: true,
    run: {
      id: plainId(run.id),
      started: keepIf(run.started, /^[\d-]+T[\d:.]+Z$/),
      timeout_seconds: run.timeout_seconds,
      bench_version: keepIf(run.bench_version, RELEASE),
      workers: run.workers,
      answered: run.answered,
      repeated_asks: run.repeated_asks,
      answers_sha256: run.answers_sha256,
    },
    manifest,
    errata: facts.errata.map((erratum) => ({ case: plainId(erratum.case), group: erratum.group, reason: WITHHELD })),
    predictions: facts.predictions.map(redactPrediction),
    cases: redactCases(facts.cases, names),
  });
}
