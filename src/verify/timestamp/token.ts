import { createHash } from "node:crypto";
import { Integer, Null, OctetString } from "asn1js";
import { AlgorithmIdentifier, MessageImprint, SignedData, TimeStampReq, TimeStampResp, TSTInfo } from "pkijs";
import { oneLine } from "../../io/text.js";

export const SHA256 = "2.16.840.1.101.3.4.2.1";
const TST_INFO = "1.2.840.113549.1.9.16.1.4";

/** The hashes that may tie a token to its data, by object identifier. */
export const DIGESTS: Record<string, string> = {
  [SHA256]: "sha256",
  "2.16.840.1.101.3.4.2.2": "sha384",
  "2.16.840.1.101.3.4.2.3": "sha512",
};

/** RFC 3161, section 2.4.2. Statuses 0 and 1 grant the request. */
const REFUSALS: Record<number, string> = { 2: "rejection", 3: "waiting", 4: "revocation warning", 5: "revoked" };

/** Why a token proves nothing, worded to follow "the token". */
export class TokenFault extends Error {}

export interface Token {
  signed: SignedData;
  info: TSTInfo;
}

export function encodeRequest(data: Uint8Array, nonce: bigint): ArrayBuffer {
  const messageImprint = new MessageImprint({
    hashAlgorithm: new AlgorithmIdentifier({ algorithmId: SHA256, algorithmParams: new Null() }),
    hashedMessage: new OctetString({ valueHex: createHash("sha256").update(data).digest() }),
  });
  // With certReq the token carries its signer's certificate, so that it can be checked offline.
  const request = new TimeStampReq({ version: 1, messageImprint, certReq: true, nonce: Integer.fromBigInt(nonce) });
  return request.toSchema().toBER();
}

function decodeReply(bytes: Uint8Array): Token {
  const { status, timeStampToken } = TimeStampResp.fromBER(new Uint8Array(bytes));
  if (status.status !== 0 && status.status !== 1) {
    const words = (status.statusStrings ?? []).map((text) => `: ${oneLine(text.getValue())}`).join("");
    throw new TokenFault(`was refused by the authority (${REFUSALS[status.status] ?? "unknown status"}${words})`);
  }
  const signed = new SignedData({ schema: timeStampToken?.content });
  const { eContentType, eContent } = signed.encapContentInfo;
  if (eContentType !== TST_INFO || !eContent || signed.signerInfos.length !== 1) {
    throw new Error("expected one signature over a TSTInfo");
  }
  return { signed, info: TSTInfo.fromBER(eContent.getValue()) };
}

/** Reads an authority's whole reply. Nothing in it is checked yet but its status. */
export function parseToken(bytes: Uint8Array): Token {
  try {
    return decodeReply(bytes);
  } catch (cause) {
    throw cause instanceof TokenFault ? cause : new TokenFault("is damaged, or is not an RFC 3161 reply", { cause });
  }
}

export function covers({ info }: Token, data: Uint8Array): boolean {
  const { hashAlgorithm, hashedMessage } = info.messageImprint;
  const digest = DIGESTS[hashAlgorithm.algorithmId];
  if (!digest) throw new TokenFault("names its data by a hash other than SHA-256, SHA-384 or SHA-512");
  return createHash(digest).update(data).digest().equals(hashedMessage.valueBlock.valueHexView);
}
