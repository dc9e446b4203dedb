import { BenchError } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import { anthropic } from "./anthropic.js";
import { ollama } from "./ollama.js";
import { openai } from "./openai.js";
import type { Provider } from "./provider.js";
import { findProxy, PROXY_VARIABLES } from "./proxy.js";

const PROVIDERS = new Map(Object.entries({ ollama, openai, anthropic }));

export interface Endpoint {
  provider: Provider;
  /** The server's own name for the model. */
  model: string;
  /** Never stored, and never put in a message: it can hold a password or name a private machine. */
  url: URL;
  key: string | undefined;
  proxy: URL | undefined;
}

function parseName(name: string): Pick<Endpoint, "provider" | "model"> {
  const [prefix = "", ...rest] = name.split("/");
  const provider = PROVIDERS.get(prefix);
  const model = rest.join("/");
  if (provider && model.trim() !== "") return { provider, model };
  throw new BenchError("usage", `"${oneLine(name)}" does not name a provider and a model`, {
    next: "Write ollama/NAME, anthropic/NAME, or openai/NAME for any OpenAI-compatible server.",
  });
}

/** The environment variables that a model's client reads. */
export function modelVariables(name: string): string[] {
  const { provider } = parseName(name);
  return [provider.urlVariable, provider.keyVariable, ...PROXY_VARIABLES];
}

export function findEndpoint(name: string, env: NodeJS.ProcessEnv): Endpoint {
  const { provider, model } = parseName(name);
  const { urlVariable, keyVariable } = provider;
  const given = env[urlVariable]?.trim() || undefined;
  const key = env[keyVariable]?.trim() || undefined;
  if (!given && !key && provider.needsKey) {
    throw new BenchError("usage", `${name} needs a key, and ${keyVariable} is not set`, {
      next: `Set ${keyVariable}, or set ${urlVariable} to a server of your own.`,
    });
  }
  if (key && /[^\x21-\x7e]/.test(key)) {
    throw new BenchError("usage", "it holds a space or a character that no key has", { place: keyVariable });
  }
  const address = given ? (provider.completeUrl?.(given) ?? given) : provider.defaultUrl;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new BenchError("usage", "it is not an http or https address", {
      place: urlVariable,
      next: `Write it like ${provider.defaultUrl}.`,
    });
  }
  const url = new URL(address);
  return { provider, model, url, key, proxy: findProxy(url, env) };
}
