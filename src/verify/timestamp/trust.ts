import { createHash, X509Certificate } from "node:crypto";
import { OctetString, Sequence } from "asn1js";
import {
  AlgorithmIdentifier,
  BasicConstraints,
  Certificate,
  ExtKeyUsage,
  type FindIssuerCallback,
  type SignedDataVerifyResult,
} from "pkijs";
import { BenchError, messageOf } from "../../io/errors.js";
import { readBytes } from "../../io/json.js";
import { oneLine } from "../../io/text.js";
import { DIGESTS, SHA256, TokenFault, type Token } from "./token.js";

const OID = {
  basicConstraints: "2.5.29.19",
  extendedKeyUsage: "2.5.29.37",
  timeStamping: "1.3.6.1.5.5.7.3.8",
  signingCertificate: "1.2.840.113549.1.9.16.2.12",
  signingCertificateV2: "1.2.840.113549.1.9.16.2.47",
};
const MAX_CHAIN_STEPS = 32;
const PEM = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

/** The certificates that the user trusts: any number in PEM, or one in DER. */
export async function readCa(path: string): Promise<Certificate[]> {
  const bytes = await readBytes(path);
  const blocks: (string | Buffer)[] = bytes.toString("latin1").match(PEM) ?? [bytes];
  try {
    return blocks.map((block) => Certificate.fromBER(new Uint8Array(new X509Certificate(block).raw)));
  } catch (cause) {
    const next = "Give the authority's root certificate, in PEM or DER.";
    throw new BenchError("input", "this is not a certificate", { place: path, next, cause });
  }
}

function derOf(certificate: Certificate): Buffer {
  return Buffer.from(certificate.toSchema().toBER());
}

function extensionOf(certificate: Certificate, id: string): { critical: boolean; parsedValue?: unknown } | undefined {
  return certificate.extensions?.find(({ extnID }) => extnID === id);
}

async function checkSignature({ signed }: Token, data: ArrayBuffer): Promise<Certificate> {
  let outcome: SignedDataVerifyResult;
  try {
    outcome = await signed.verify({ signer: 0, data, extendedMode: true });
  } catch (cause) {
    throw new TokenFault(`has a signature that does not hold (${oneLine(messageOf(cause))})`, { cause });
  }
  if (outcome.signatureVerified && outcome.signerCertificate) return outcome.signerCertificate;
  throw new TokenFault("has a signature that does not hold");
}

function partsOf(value: unknown): unknown[] {
  return value instanceof Sequence ? value.valueBlock.value : [];
}

/** The signature covers a hash of its certificate (RFC 5035), so that no other can be put in its place. */
function checkSignerIsNamed({ signed }: Token, signer: Certificate): void {
  const attributes = signed.signerInfos[0]?.signedAttrs?.attributes ?? [];
  const named = attributes.find(({ type }) => type === OID.signingCertificate || type === OID.signingCertificateV2);
  const [certificates] = partsOf(named?.values[0]);
  const fields = partsOf(partsOf(certificates)[0]);
  const algorithm = fields[0] instanceof Sequence ? new AlgorithmIdentifier({ schema: fields[0] }).algorithmId : SHA256;
  const digest = named?.type === OID.signingCertificate ? "sha1" : DIGESTS[algorithm];
  const hash = fields.find((field) => field instanceof OctetString)?.valueBlock.valueHexView;
  if (!digest || !hash || !createHash(digest).update(derOf(signer)).digest().equals(hash)) {
    throw new TokenFault("carries a certificate other than the one that its signature names");
  }
}

/** RFC 3161, section 2.3: timestamping is the key's only purpose, and that is marked critical. */
function checkPurpose(signer: Certificate): void {
  const usage = extensionOf(signer, OID.extendedKeyUsage);
  const purposes = usage?.parsedValue instanceof ExtKeyUsage ? usage.parsedValue.keyPurposes : [];
  if (!usage?.critical || purposes.join() !== OID.timeStamping) {
    throw new TokenFault("was signed with a certificate that is not reserved for timestamping");
  }
}

function allowsDepth(issuer: Certificate, intermediatesBelow: number): boolean {
  const constraints = extensionOf(issuer, OID.basicConstraints)?.parsedValue;
  const most = constraints instanceof BasicConstraints ? constraints.pathLenConstraint : undefined;
  return typeof most !== "number" || intermediatesBelow <= most;
}

/** `TimeStampResp.verify` accepts any CA. `SignedData.verify` with `checkChain` checks it, at the token's own time. */
async function checkChain(token: Token, data: ArrayBuffer, signer: Certificate, ca: Certificate[]): Promise<void> {
  try {
    const { certificatePath } = await token.signed.verify({
      signer: 0,
      data,
      checkChain: true,
      checkDate: token.info.genTime,
      trustedCerts: ca,
      findIssuer: boundedSearch(),
      extendedMode: true,
    });
    const [first, ...issuers] = certificatePath;
    if (!first || !derOf(first).equals(derOf(signer))) throw new Error("the chain does not start at the signer");
    if (!issuers.every(allowsDepth)) throw new Error("the chain is longer than its CA allows");
  } catch (cause) {
    const reason = oneLine(messageOf(cause).replace(/^Validation of signer's certificate failed[^:]*: /, ""));
    throw new TokenFault(`has no chain to the given CA that was valid at its time (${reason})`, { cause });
  }
}

/** pkijs follows certificates that issue each other for ever, so the search gets a fixed number of steps. */
function boundedSearch(): FindIssuerCallback {
  let steps = 0;
  return (certificate, engine, crypto) => {
    if (++steps > MAX_CHAIN_STEPS) throw new Error(`no root within ${MAX_CHAIN_STEPS} certificates`);
    return engine.defaultFindIssuer(certificate, engine, crypto);
  };
}

/** Checks a token over `data`, and its chain if there is a CA. Gives the name on the signer's certificate. */
export async function checkToken(token: Token, data: Uint8Array, ca: Certificate[] | undefined): Promise<string> {
  const { buffer } = new Uint8Array(data);
  const signer = await checkSignature(token, buffer);
  try {
    checkSignerIsNamed(token, signer);
    checkPurpose(signer);
    if (ca) await checkChain(token, buffer, signer, ca);
    return oneLine(new X509Certificate(derOf(signer)).subject.replaceAll("\n", ", "), 200);
  } catch (cause) {
    throw cause instanceof TokenFault ? cause : new TokenFault("carries a damaged certificate", { cause });
  }
}
