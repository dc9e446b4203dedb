import { BenchError } from "../io/errors.js";
import { findEndpoint, modelVariables } from "./endpoint.js";
import { send, unreachable } from "./http.js";
import { jsonOrNothing } from "./json.js";
import type { Build } from "./provider.js";
import { classify, describeRefusal } from "./refusal.js";

export interface ModelDescription extends Build {
  name: string;
  /** The environment variables that its client reads. */
  env: string[];
}

const PATIENCE_MS = 30_000;

/** Asks the server which model it would run. It spends no tokens, and throws `incomplete` if the server is down. */
export async function describeModel(name: string, env: NodeJS.ProcessEnv = process.env): Promise<ModelDescription> {
  const endpoint = findEndpoint(name, env);
  const { provider, model } = endpoint;
  const next = `Start the server or check ${provider.urlVariable}, and run the same command again.`;
  const get = async (path: string): Promise<unknown> => {
    const reply = await send(endpoint, path, AbortSignal.timeout(PATIENCE_MS)).catch((cause: unknown) => {
      throw new BenchError("incomplete", unreachable(endpoint, cause), { next, cause });
    });
    if (reply.status === 200) return jsonOrNothing(reply.text);
    // A server that is still loading its model would otherwise be taken for one that has no digest.
    if (reply.status === 501 || classify(reply) !== "busy") return undefined;
    throw new BenchError("incomplete", await describeRefusal(reply, endpoint), { next });
  };
  return { name, ...(await provider.identify?.(model, get)), env: modelVariables(name) };
}
