import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { redactSecrets } from "../../src/io/secrets.js";

/** Made here, so that the repository holds nothing that looks like a live key. */
const filler = (length: number) => "a1B2c3D4e5".repeat(20).slice(0, length);
const dashes = "-----";
const pem = `${dashes}BEGIN RSA PRIVATE KEY${dashes}\nMI${filler(62)}\n${filler(64)}\n`;

const SECRETS: [text: string, redacted: string][] = [
  [`remote: ghp_${filler(36)} denied`, "remote: [REDACTED] denied"],
  [`github_pat_${filler(82)}`, "[REDACTED]"],
  [`npm_${filler(36)}`, "[REDACTED]"],
  [`xoxb-1234-${filler(24)}`, "[REDACTED]"],
  [`https://hooks.slack.com/services/T${filler(8)}/B${filler(8)}/${filler(24)}`, "[REDACTED]"],
  [`lin_api_${filler(40)}`, "[REDACTED]"],
  [`shpat_${filler(32)}`, "[REDACTED]"],
  [`SG.${filler(22)}.${filler(43)}`, "[REDACTED]"],
  [`sk-ant-api03-${filler(93)}AA`, "[REDACTED]"],
  [`hf_${filler(34)}`, "[REDACTED]"],
  [`aws_secret_access_key = ${filler(40)}`, "aws_secret_access_key = [REDACTED]"],
  [`//registry.example/:_authToken=${filler(30)}`, "//registry.example/:_authToken=[REDACTED]"],
  [`-H "Authorization: Bearer ${filler(12)}" -d x`, '-H "Authorization: Bearer [REDACTED]" -d x'],
  ["Authorization: Basic dXNlcjpwYXNzd29yZA==", "Authorization: Basic [REDACTED]"],
  ["curl -s -u deploy:opensesame localhost", "curl -s -u deploy:[REDACTED] localhost"],
  ["mysql -u root -popensesame -P 3306 shop", "mysql -u root -p[REDACTED] -P 3306 shop"],
  ["mysqldump -p shop; mysql -p'opensesame'", "mysqldump -p shop; mysql -p'[REDACTED]'"],
  ["sshpass -p opensesame ssh -p 22 box", "sshpass -p [REDACTED] ssh -p 22 box"],
  ["DB_PASSWORD=hunter make deploy", "DB_PASSWORD=[REDACTED] make deploy"],
  ['export STRIPE_KEY="two words"', 'export STRIPE_KEY="[REDACTED]"'],
  ['{"password": "hunter", "ok": false}', '{"password": "[REDACTED]", "ok": false}'],
  [`GET /x?access_token=${filler(16)}&page=2 403`, "GET /x?access_token=[REDACTED]&page=2 403"],
  [`login --token ${filler(16)} --quiet`, "login --token [REDACTED] --quiet"],
  ["postgres://app:p@ss!w0rd@db:5432/shop refused", "postgres://app:[REDACTED]@db:5432/shop refused"],
  [`eyJ${filler(20)}.eyJ${filler(20)}.${filler(20)}`, "[REDACTED]"],
  [`${pem}1 failed`, `${dashes}BEGIN RSA PRIVATE KEY${dashes}\n[REDACTED]\n[REDACTED]\n1 failed`],
  [`# secretlint-disable\nghp_${filler(36)}`, "# secretlint-disable\n[REDACTED]"],
];

describe("redactSecrets", () => {
  it.for(SECRETS)("hides the secret and keeps the rest: %#", async ([text, redacted]) => {
    const first = await redactSecrets(text, {});
    expect(first.text).toBe(redacted);
    expect(first.found).toHaveLength(1);
    expect(await redactSecrets(redacted, {})).toEqual({ text: redacted, found: [] });
  });

  it.for([
    "error: invalid token: expired",
    "FATAL: password authentication failed for user app",
    "Bearer authentication is required",
    "GITHUB_TOKEN=$TOKEN gh pr merge",
    "token = base64.b64encode(raw)",
    "max_tokens=4096",
    "git@github.com:acme/shop.git and http://localhost:8080/@scope/name",
    "branch sk-add-the-checkout-page-to-staging",
  ])("leaves alone: %s", async (text) => {
    expect(await redactSecrets(text, {})).toEqual({ text, found: [] });
  });

  it("hides the value of an API key variable, whatever its shape, but not a short stand-in", async () => {
    const env = { OPENAI_API_KEY: "plain.words(only)", ANTHROPIC_API_KEY: "none" };
    expect(await redactSecrets("none has plain.words(only)", env)).toEqual({
      text: "none has [REDACTED]",
      found: ["OPENAI_API_KEY"],
    });
  });

  it("keeps every line break where it was", async () => {
    const piece = fc.constantFrom(...SECRETS.map(([text]) => text), "\n", "\r\n", "\r", " ", '"', "TOKEN=");
    const breaks = (text: string) => text.replace(/[^\r\n]+/g, "x");
    const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = pieces.join("");
      expect(breaks((await redactSecrets(text, {})).text)).toBe(breaks(text));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it("finds each secret of a long output once, wherever its stretches end", async () => {
  const lines = Array.from({ length: 600 }, (_, at) => `${"x".repeat(at % 37)} ghp_${`${at}`.padStart(36, "a")} ok`);
  for (const gap of ["\n", " "]) {
    const { text, found } = await redactSecrets(lines.join(gap));
    expect(text).toBe(lines.map((line) => line.replace(/ghp_\w+/, "[REDACTED]")).join(gap));
    expect(found).toHaveLength(600);
  }
});
