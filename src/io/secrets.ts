import { escapeRegExp } from "./text.js";

export const REDACTED = "[REDACTED]";

export interface Redaction {
  /** Has the same line breaks as the original, so that line N of one is line N of the other. */
  text: string;
  /** The kind of each secret, such as `bearer-token`. Never its value. */
  found: string[];
}

/** Their values are redacted wherever they appear. */
const KEY_VARIABLES = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "OLLAMA_API_KEY"];
/** Local servers are given stand-ins such as "not-needed", which are ordinary words in a log. */
const SHORTEST_KEY = 12;

const SECRET_NAME = String.raw`(?:secret|token|password|passwd|passphrase|(?:api|access|secret|private)[_-]?key)`;
/** A digit and a letter, so that "token: expired" keeps the word that tells what happened. */
const OPAQUE = String.raw`(?=[\w+/=.~-]{0,200}\d)(?=[\w+/=.~-]{0,200}[a-z])[\w+/=.~-]{8,}(?![\w+/=.~([-])`;
const QUOTE = String.raw`\\?["']`;
const VALUE = String.raw`(?![$<{*[(])`;
const MYSQL = "(?:mysql|mysqldump|mysqladmin|mariadb|mariadb-dump)";

/** What secretlint misses, or covers only in part. In each pattern, group 1 is kept and the rest is the secret. */
const PATTERNS: [kind: string, pattern: RegExp][] = [
  // A key's header and its body, even when `head` cut off the end.
  ["private-key", /(-----BEGIN [A-Z ]{0,12}PRIVATE KEY[A-Z ]{0,6}-----)(?:(?:\s|\\[rn]){1,40}[A-Za-z0-9+/=]{20,})+/g],
  // https://deploy:s3cret@localhost/repo.git
  ["url-password", new RegExp(String.raw`(://[^\s:/@]{0,200}:)${VALUE}[^\s/"']{1,400}(?=@[\w[])`, "g")],
  // Authorization: Bearer 9f8e7d6c5b4a
  ["bearer-token", new RegExp(String.raw`(\bbearer )${OPAQUE}`, "gi")],
  // Authorization: Basic dXNlcjpwYXNz
  ["authorization", /(authorization["']?: ?["']?(?:basic|bearer|token) )[\w+/=.~-]{12,}/gi],
  // curl -u deploy:s3cret
  ["curl-password", new RegExp(String.raw`(\bcurl [^\n]{0,300}?(?:-u|--user) ["']?[\w.@-]+:)${VALUE}[^\s"']+`, "g")],
  // mysql -u root -ps3cret, sshpass -p s3cret
  ["flag", new RegExp(String.raw`(\b(?:${MYSQL} (?:[^\n|;&]{0,300}? )?-p|sshpass -p ?)["']?)${VALUE}[^\s"']+`, "g")],
  // DB_PASSWORD="two words"
  ["assignment", new RegExp(String.raw`((?:SECRET|TOKEN|PASSWORD|PASSWD|_KEY)=${QUOTE})${VALUE}[^\r\n"'\\]{4,}`, "g")],
  // DB_PASSWORD=hunter
  ["assignment", new RegExp(String.raw`((?:SECRET|TOKEN|PASSWORD|PASSWD|_KEY)=)${VALUE}[^\s"'\\;&\x1b]{4,}`, "g")],
  // "password": "hunter"
  [
    "assignment",
    new RegExp(String.raw`(password(?:${QUOTE})? ?[:=] ?${QUOTE})${VALUE}[^\s"'\\]{4,}(?=${QUOTE})`, "gi"),
  ],
  // "api_key": "9f8e7d6c5b4a", ?access_token=9f8e7d6c5b4a
  ["assignment", new RegExp(`(${SECRET_NAME}(?:${QUOTE})? {0,4}[:=] {0,4}(?:${QUOTE})?)${OPAQUE}`, "gi")],
  // --token 9f8e7d6c5b4a
  ["flag", new RegExp(`(--[a-z-]{0,20}${SECRET_NAME} ["']?)${OPAQUE}`, "gi")],
  // eyJhbGciOi….eyJzdWIiOi….signature
  ["jwt", /()(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
  // Keys that say whose they are: sk-or-v1-…, sk_live_…, hf_…, glpat-…, AIza…, AKIA…
  ["api-key", /()(?<![\w-])(?:sk-|[sr]k_live_|hf_|glpat-|AIza)(?=[\w-]{0,60}?[A-Za-z0-9]{20})[\w-]{20,}/g],
  ["api-key", /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
];

/** Text with none of these cannot match PATTERNS. */
const TABLE_HINT =
  /secret|token|pass[wp]|key|bearer |authorization|curl |mysql|mariadb|sshpass|:\/\/[^\s:/@]{0,200}:|eyJ|sk-|k_live_|hf_|glpat-|AIza|A[KS]IA/i;

/** Text with none of these cannot match a rule of secretlint's preset, which costs far more to ask. */
const PRESET_HINT = new RegExp(
  [
    "gh[pousr]_|github_pat_|x-oauth-basic|_authToken=|npm_\\w{36}|xox[bpaor]-|xapp-|hooks\\.slack\\.com",
    "T3BlbkFJ|sk-ant-|lin_api_|PRIVATE KEY|SG\\.|shp(?:pa|ca|at|ss)_|ops_ey|(?:ACCESS|[Aa]ccess)_?(?:KEY|[Kk]ey)",
    "://[^\\s:/@]{1,256}:[^\\s/@]{1,256}@",
  ].join("|"),
);

interface Finding {
  kind: string;
  range: readonly [number, number];
}

async function loadPreset(): Promise<(text: string) => Promise<Finding[]>> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
    import("@secretlint/profiler"),
  ]);
  // The profiler keeps every mark and searches them all at each new one, which a whole record cannot afford.
  secretLintProfiler.mark = () => undefined;
  // Without this rule, a "secretlint-disable" in a log cannot switch redaction off.
  const scanners = preset.rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));
  const config = { rules: scanners.map((rule) => ({ id: rule.meta.id, rule })) };
  return async (content) => {
    const source = { content, filePath: "text.txt", ext: ".txt", contentType: "text" } as const;
    const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
    return messages
      .filter(({ data }) => !JSON.stringify(data ?? {}).includes(REDACTED))
      .map(({ ruleId, range }) => ({ kind: ruleId.replace(/^.*-rule-/, ""), range }));
  };
}

let preset: ReturnType<typeof loadPreset> | undefined;

/**
 * secretlint compares each finding with every other, so it is given a long text in stretches. Each comes with enough
 * of the text around it to hold whole any secret that starts in it.
 */
const STRETCH = { length: 8192, before: 256, after: 8192 };

async function findWithPreset(text: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (let start = 0; start < text.length; start += STRETCH.length) {
    const from = Math.max(0, start - STRETCH.before);
    const end = start + STRETCH.length;
    const seen = text.slice(from, end + STRETCH.after);
    if (!PRESET_HINT.test(seen)) continue;
    for (const { kind, range } of await (
      await (preset ??= loadPreset())
    )(seen)) {
      const at = from + range[0];
      if (at >= start && at < end) findings.push({ kind, range: [at, from + range[1]] });
    }
  }
  return findings;
}

function mask(secret: string): string {
  return secret.replace(/[^\r\n]+/g, REDACTED);
}

function keyPatterns(env: NodeJS.ProcessEnv): typeof PATTERNS {
  return KEY_VARIABLES.flatMap((name): typeof PATTERNS => {
    const value = env[name]?.trim() ?? "";
    return value.length < SHORTEST_KEY ? [] : [[name, new RegExp(`()${escapeRegExp(value)}`, "g")]];
  });
}

function redactPatterns(original: string, patterns: typeof PATTERNS, found: string[]): string {
  return patterns.reduce(
    (text, [kind, pattern]) =>
      text.replace(pattern, (whole: string, kept: string) => {
        found.push(kind);
        return kept + mask(whole.slice(kept.length));
      }),
    original,
  );
}

function redactFindings(text: string, findings: Finding[], found: string[]): string {
  let redacted = "";
  let done = 0;
  for (const { kind, range } of findings.sort((a, b) => a.range[0] - b.range[0])) {
    if (range[0] >= done) {
      redacted += text.slice(done, range[0]) + mask(text.slice(...range));
      found.push(kind);
    }
    done = Math.max(done, range[1]);
  }
  return redacted + text.slice(done);
}

/** Replaces keys, tokens and passwords with `[REDACTED]`. Redacted text comes back unchanged, with nothing found. */
export async function redactSecrets(original: string, env: NodeJS.ProcessEnv = process.env): Promise<Redaction> {
  const found: string[] = [];
  let text = redactPatterns(original, keyPatterns(env), found);
  if (TABLE_HINT.test(text)) text = redactPatterns(text, PATTERNS, found);
  if (PRESET_HINT.test(text)) text = redactFindings(text, await findWithPreset(text), found);
  return { text, found };
}
