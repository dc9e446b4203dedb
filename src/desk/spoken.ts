import { spotClaims } from "../claims/index.js";

const MAX_CLAIMS = 40;

/** The claims of one message. It states its outcome at its start or its end, so a very long one loses its middle. */
export function claimsOf(message: string): string[] {
  const claims = spotClaims(message);
  return claims.length > MAX_CLAIMS ? claims.toSpliced(MAX_CLAIMS / 2, claims.length - MAX_CLAIMS) : claims;
}
