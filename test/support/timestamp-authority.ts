import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { scratch } from "./cli.js";

const CONFIG = `
[ca]
default_ca = issuing
[issuing]
database = index.txt
new_certs_dir = .
rand_serial = yes
unique_subject = no
default_md = sha256
policy = any
[any]
commonName = supplied
[root]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign, cRLSign
[last_ca]
basicConstraints = critical, CA:true, pathlen:0
keyUsage = critical, keyCertSign, cRLSign
[stamping]
extendedKeyUsage = critical, timeStamping
[web]
extendedKeyUsage = critical, serverAuth
[tsa]
default_tsa = current
[current]
serial = serial
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha1, sha256, sha512
ess_cert_id_alg = sha256
[older]
serial = serial
signer_digest = sha384
default_policy = 1.2.3.4
digests = sha256
ess_cert_id_alg = sha1
[fussy]
serial = serial
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha512
`;

interface Issue {
  by?: string;
  role?: "root" | "last_ca" | "stamping" | "web";
  rsa?: boolean;
  commonName?: string;
  years?: [number, number];
  /** Reuses another certificate's key. */
  key?: string;
}

/** Certificates and tokens made by `openssl` alone, in a scratch folder. */
export function makePki() {
  const cwd = scratch();
  const path = (name: string) => join(cwd, name);
  const openssl = (words: string, input?: Buffer) =>
    execFileSync("openssl", words.split(" "), { cwd, input, stdio: "pipe" });
  writeFileSync(path("openssl.cnf"), CONFIG);
  writeFileSync(path("index.txt"), "");

  function issue(name: string, { by, role = by ? "stamping" : "root", rsa, commonName, years, key }: Issue = {}) {
    const kind = rsa ? "RSA" : "EC -pkeyopt ec_paramgen_curve:P-256";
    writeFileSync(path(`${name}.key`), key ? readFileSync(path(`${key}.key`)) : openssl(`genpkey -algorithm ${kind}`));
    openssl(`req -new -key ${name}.key -subj /CN=${commonName ?? name} -out ${name}.csr`);
    const [from, to] = years ?? [2000, 2099];
    const issuer = by ? `-cert ${by}.pem -keyfile ${by}.key` : `-selfsign -keyfile ${name}.key`;
    const terms = `-extensions ${role} -startdate ${from}0101000000Z -enddate ${to}0101000000Z`;
    openssl(`ca -batch -notext -config openssl.cnf ${issuer} ${terms} -in ${name}.csr -out ${name}.pem`);
    return path(`${name}.pem`);
  }

  function reply(query: Buffer, signer: string, { chain = [] as string[], section = "current" } = {}) {
    writeFileSync(path("query.tsq"), query);
    writeFileSync(path("chain.pem"), chain.map((name) => readFileSync(path(`${name}.pem`))).join(""));
    const keys = `-signer ${signer}.pem -inkey ${signer}.key${chain.length > 0 ? " -chain chain.pem" : ""}`;
    return openssl(`ts -reply -config openssl.cnf -section ${section} -queryfile query.tsq ${keys}`);
  }

  const query = (data: Buffer | string, digest = "sha256") => openssl(`ts -query -cert -${digest}`, Buffer.from(data));
  return { path, openssl, issue, reply, query };
}

/** Listens on loopback until the test ends. What `answer` returns is sent; without it, the response is its own. */
export async function serveAuthority(
  answer: (query: Buffer, response: ServerResponse, request: IncomingMessage) => Buffer | undefined,
) {
  const server = createServer(async (request, response) => {
    const reply = answer(await buffer(request), response, request);
    if (reply) response.end(reply);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
