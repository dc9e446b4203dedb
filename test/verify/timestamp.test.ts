import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ContentInfo, PKIStatusInfo, TimeStampResp } from "pkijs";
import { beforeEach, describe, expect, test } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { checkTimestamps, describeTimestamp, requestTimestamp } from "../../src/verify/timestamp/index.js";
import { parseToken } from "../../src/verify/timestamp/token.js";
import { scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { makePki, serveAuthority } from "../support/timestamp-authority.js";

const MANIFEST = '{"format":"receipt-bench/exam"}\n';
let pki: ReturnType<typeof makePki>;
let ca: string;

beforeEach((context) => {
  needProgram(context, "openssl");
  if (pki) return;
  pki = makePki();
  ca = pki.issue("root");
  pki.issue("ec", { by: "root" });
  pki.issue("middle", { by: "root", role: "last_ca", rsa: true });
  pki.issue("rsa", { by: "middle", rsa: true });
  pki.issue("impostor", { commonName: "root" });
});

function folderWith(name: string, text: string) {
  const dir = scratch();
  writeFileSync(join(dir, name), text);
  return dir;
}
const newExam = () => folderWith("manifest.json", MANIFEST);
const honest = () => serveAuthority((query) => pki.reply(query, "ec"));
const tokenBy = (signer: string, chain: string[] = []) => pki.reply(pki.query(MANIFEST), signer, { chain });

function examHolding(token: Buffer) {
  const exam = newExam();
  mkdirSync(join(exam, "unsealed/timestamps"), { recursive: true });
  writeFileSync(join(exam, "unsealed/timestamps/a.tsr"), token);
  return exam;
}

const refusal = (words: string) => ({ timestamps: [], problems: [expect.stringContaining(words)] });

/** `openssl ts` signs only the present, and only with a fit certificate. `openssl cms` signs whatever it is given. */
function signedByHand(signer: string, year?: number) {
  const content = Buffer.from(
    parseToken(tokenBy("ec")).signed.encapContentInfo.eContent?.getValue() ?? new ArrayBuffer(),
  );
  const text = content.toString("latin1").replace(/\d{4}(?=\d{10}Z)/, (now) => String(year ?? now));
  const signed = pki.openssl(
    `cms -sign -cades -binary -nodetach -outform DER -econtent_type id-smime-ct-TSTInfo -signer ${signer}.pem -inkey ${signer}.key`,
    Buffer.from(text, "latin1"),
  );
  const timeStampToken = ContentInfo.fromBER(new Uint8Array(signed));
  return Buffer.from(
    new TimeStampResp({ status: new PKIStatusInfo({ status: 0 }), timeStampToken }).toSchema().toBER(),
  );
}

describe("stamping", () => {
  test.for([
    { signer: "ec", chain: [], section: "current" },
    { signer: "rsa", chain: ["middle"], section: "current" },
    { signer: "rsa", chain: ["middle", "root"], section: "older" },
  ])("a token by $signer with the chain $chain holds here and in openssl", async ({ signer, ...settings }) => {
    const exam = newExam();
    const authority = await serveAuthority((query) => pki.reply(query, signer, settings));
    const { file, sha256 } = await requestTimestamp(exam, { authority, ca });

    expect(dirname(file)).toBe(join(exam, "unsealed/timestamps"));
    expect(String(pki.openssl(`ts -verify -data ${exam}/manifest.json -in ${file} -CAfile ${ca}`))).toContain("OK");
    expect(String(pki.openssl(`ts -verify -digest ${sha256} -in ${file} -CAfile ${ca}`))).toContain("OK");
    const stated = /Time stamp: (.*)/.exec(String(pki.openssl(`ts -reply -in ${file} -text`)))?.[1] ?? "";
    expect(await checkTimestamps(exam, { ca })).toMatchObject({
      timestamps: [{ file, time: new Date(stated).toISOString(), authority: `CN=${signer}`, trusted: true }],
      problems: [],
    });
  });

  const faults: [string, Parameters<typeof serveAuthority>[0], string][] = [
    [
      "refuses",
      (query) => pki.reply(query, "ec", { section: "fussy" }),
      "refused by the authority (rejection: Message",
    ],
    ["replays an old token", () => tokenBy("ec"), "nonce differs"],
    ["stamps other data", () => pki.reply(pki.query("other"), "ec"), "other data"],
    ["leaves out its intermediate", (query) => pki.reply(query, "rsa"), "no chain to the given CA"],
    ["sends garbage", () => Buffer.from("<html>Welcome</html>"), "not an RFC 3161 reply"],
    ["sends nothing", () => Buffer.alloc(0), "not an RFC 3161 reply"],
    ["sends too much", () => Buffer.alloc(2 ** 21), "limit of 1 MiB"],
    ["is down", (_, response) => void response.writeHead(503).end(), "HTTP 503"],
    ["redirects", (_, response) => void response.writeHead(307, { location: "/new" }).end(), "points to /new"],
    ["hangs up", (_, response) => void response.destroy(), "cannot be reached"],
  ];
  test.for(faults)("nothing is kept from an authority that %s", async ([, answer, message]) => {
    const exam = newExam();
    await expect(requestTimestamp(exam, { authority: await serveAuthority(answer), ca })).rejects.toThrow(message);
    expect(existsSync(join(exam, "unsealed"))).toBe(false);
  });

  test.for(["before", "during"])("an authority that hangs %s its reply is given up", async (when) => {
    const authority = await serveAuthority((_, response) => void (when === "during" && response.write("0")));
    await expect(requestTimestamp(newExam(), { authority, timeoutSeconds: 0.3 })).rejects.toThrow("within 0.3 s");
  });

  test("a login in the address is sent, and kept out of the error", async () => {
    let login: string | undefined;
    const address = await serveAuthority((_, response, request) => {
      login = request.headers.authorization;
      return void response.writeHead(401).end();
    });
    const authority = address.replace("//", "//Aladdin:open%20sesame@");
    await expect(requestTimestamp(newExam(), { authority })).rejects.toMatchObject({
      message: `${address}: the authority answered HTTP 401`,
    });
    expect(login).toBe("Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="); // The example in RFC 7617.
  });

  test("a token far from this machine's clock brings a warning", async () => {
    const warnings: string[] = [];
    const settings = { authority: await honest(), onWarning: (text: string) => warnings.push(text) };
    await requestTimestamp(newExam(), settings);
    await requestTimestamp(newExam(), { ...settings, now: () => new Date(0) });
    expect(warnings).toEqual([expect.stringContaining("clock says 1970")]);
  });
});

describe("checking", () => {
  test("without a CA the date is shown as not checked", async () => {
    const { timestamps } = await checkTimestamps(examHolding(tokenBy("ec")));
    expect(timestamps).toMatchObject([{ trusted: false }]);
    expect(timestamps.map(describeTimestamp).join()).toContain("date not checked");
  });

  test("a wrong CA is refused, even one of the same name, and even if the token brings its own root", async () => {
    const exam = examHolding(tokenBy("ec", ["root"]));
    expect(await checkTimestamps(exam, { ca: pki.path("impostor.pem") })).toEqual(refusal("no chain"));
  });

  test("a forger gains nothing by packing the true chain beside their own certificate", async () => {
    pki.issue("forger", { by: "impostor" });
    const exam = examHolding(tokenBy("forger", ["impostor", "root", "ec", "middle"]));
    expect(await checkTimestamps(exam, { ca })).toEqual(refusal("no chain"));
  });

  test("a certificate issued by one that may not issue is refused", async () => {
    pki.issue("web", { by: "root", role: "web" });
    pki.issue("under-web", { by: "web" });
    pki.issue("too-deep", { by: "middle", role: "root" });
    pki.issue("under-too-deep", { by: "too-deep" });
    for (const token of [tokenBy("under-web", ["web"]), tokenBy("under-too-deep", ["too-deep", "middle"])]) {
      expect(await checkTimestamps(examHolding(token), { ca })).toEqual(refusal("no chain"));
    }
  });

  test("certificates that issue each other end the search", async () => {
    pki.issue("hen");
    pki.issue("egg", { by: "hen", role: "root" });
    pki.issue("hen-again", { by: "egg", role: "root", commonName: "hen", key: "hen" });
    pki.issue("chick", { by: "egg" });
    expect(await checkTimestamps(examHolding(tokenBy("chick", ["egg", "hen-again"])), { ca })).toEqual(
      refusal("no chain"),
    );
  });

  test("the chain is judged at the token's time, not today", async () => {
    pki.issue("expired", { by: "root", years: [2010, 2012] });
    const { timestamps } = await checkTimestamps(examHolding(signedByHand("expired", 2011)), { ca });
    expect(timestamps).toMatchObject([{ time: expect.stringMatching(/^2011-/), trusted: true }]);
    for (const year of [2009, 2013]) {
      expect(await checkTimestamps(examHolding(signedByHand("expired", year)), { ca })).toEqual(refusal("no chain"));
    }
  });

  test("a web server's certificate from the same CA cannot date anything", async () => {
    pki.issue("site", { by: "root", role: "web" });
    expect(await checkTimestamps(examHolding(signedByHand("site")), { ca })).toEqual(refusal("not reserved"));
  });

  test("a token for other data, or by SHA-1, is refused, and one by SHA-512 holds", async () => {
    const check = (query: Buffer) => checkTimestamps(examHolding(pki.reply(query, "ec")), { ca });
    expect(await check(pki.query("other"))).toEqual(refusal("for other data"));
    expect(await check(pki.query(MANIFEST, "sha1"))).toEqual(refusal("a hash other than"));
    expect((await check(pki.query(MANIFEST, "sha512"))).timestamps).toHaveLength(1);
  });

  test("a backdated, cut, re-signed or renamed token is refused, with or without a CA", async () => {
    const token = tokenBy("ec");
    const edit = (from: RegExp, to: string) => Buffer.from(token.toString("latin1").replace(from, to), "latin1");
    const flipped = Buffer.from(token.map((byte, index) => (index === token.length - 1 ? byte ^ 1 : byte)));
    for (const trust of [{}, { ca }]) {
      const check = (bytes: Buffer) => checkTimestamps(examHolding(bytes), trust);
      expect(await check(edit(/\d{4}(?=\d{10}Z)/, "2001"))).toEqual(refusal("signature that does not hold"));
      expect(await check(flipped)).toEqual(refusal("signature that does not hold"));
      expect(await check(token.subarray(0, -40))).toEqual(refusal("damaged"));
      expect(await check(edit(/(?<=\f.)ec(?=0Y)/s, "xy"))).toEqual(refusal("other than the one"));
    }
  });

  test("the CA may be DER, or a PEM bundle saved on Windows, and anything else is bad input", async () => {
    const exam = examHolding(tokenBy("ec"));
    const bundle = `\ufeff${readFileSync(pki.path("impostor.pem"))}# ours\n${readFileSync(ca)}`;
    writeFileSync(pki.path("bundle.pem"), bundle.replaceAll("\n", "\r\n"));
    pki.openssl("x509 -in root.pem -outform DER -out root.der");
    for (const name of ["bundle.pem", "root.der"]) {
      expect(await checkTimestamps(exam, { ca: pki.path(name) })).toMatchObject({ timestamps: [{ trusted: true }] });
    }
    await expect(checkTimestamps(exam, { ca: pki.path("root.key") })).rejects.toThrow("not a certificate");
  });

  test("having no token is a problem only for someone who gave a CA", async () => {
    expect(await checkTimestamps(newExam())).toEqual({ timestamps: [], problems: [] });
    expect(await checkTimestamps(newExam(), { ca })).toEqual(refusal("no timestamp"));
  });

  test("pkijs is loaded only when there is a token", () => {
    const hook =
      'export const resolve = (name, context, next) => (name === "pkijs" ? Promise.reject(new Error("loaded pkijs")) : next(name, context))';
    const script = `(await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
      const { checkTimestamps } = await import("${pathToFileURL(packageFile("dist/verify/timestamp/index.js"))}");
      console.log(await checkTimestamps(process.argv[1]).then(() => "did without", (error) => error.message));`;
    const check = (exam: string) => String(execFileSync(process.execPath, ["--input-type=module", "-e", script, exam]));
    expect(check(newExam())).toBe("did without\n");
    expect(check(examHolding(tokenBy("ec")))).toBe("loaded pkijs\n");
  });
});

describe("a result that is scored again", () => {
  const resultText = (run: string, errata: number) =>
    JSON.stringify({ seal: "a".repeat(64), run: { id: run }, errata });

  async function stampedThenRescored() {
    const result = folderWith("result.json", resultText("one", 0));
    const { file } = await requestTimestamp(result, { authority: await honest() });
    writeFileSync(join(result, "result.json"), resultText("one", 1));
    return { result, file, copy: file.replace(".tsr", ".result.json") };
  }

  test("keeps its first date for the earlier version only, and can be stamped anew", async () => {
    const { result, file, copy } = await stampedThenRescored();
    await requestTimestamp(result, { authority: await honest() });
    const { timestamps, problems } = await checkTimestamps(result, { ca });
    expect(problems).toEqual([]);
    expect(Object.fromEntries(timestamps.map(({ covers, data }) => [covers, data]))).toEqual({
      earlier: copy,
      current: join(result, "result.json"),
    });
    expect(timestamps.map(describeTimestamp).filter((line) => line.startsWith("An earlier version"))).toHaveLength(1);
    expect(String(pki.openssl(`ts -verify -data ${copy} -in ${file} -CAfile ${ca}`))).toContain("OK");
  });

  test("cannot borrow another run's token and copy", async () => {
    const other = folderWith("result.json", resultText("two", 0));
    cpSync(join((await stampedThenRescored()).result, "timestamps"), join(other, "timestamps"), { recursive: true });
    expect(await checkTimestamps(other, { ca })).toEqual(refusal("for another result"));
  });

  test("loses the date if the copy is changed or removed", async () => {
    const { result, copy } = await stampedThenRescored();
    writeFileSync(copy, resultText("one", 2));
    expect(await checkTimestamps(result, { ca })).toEqual(refusal("for other data"));
    rmSync(copy);
    expect(await checkTimestamps(result, { ca })).toEqual(refusal("for other data"));
  });
});
