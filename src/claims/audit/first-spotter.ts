import { readBytes } from "../../io/json.js";
import { packageFile } from "../../io/package.js";

/**
 * The rule spotter of the first release, compiled and frozen. A run names its claims only by their hash, so an audit
 * that it began can be resumed only with the claims that it found.
 */
export async function firstSpotter(): Promise<(message: string) => string[]> {
  const code = await readBytes(packageFile("src/claims/audit/first-spotter.mjs.gz"));
  return (await import(`data:text/javascript;base64,${code.toString("base64")}`)).spotClaims;
}
