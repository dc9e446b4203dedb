import { dotted, element, type Child } from "../../../report/browser/index.js";
import type { PageVerdict } from "./data.js";

/** Asks the server. What it refuses is thrown, in its own words. */
export async function fetched<Value>(path: string, query: Record<string, string> | string): Promise<Value> {
  const parameters = new URLSearchParams(query);
  parameters.set("token", new URLSearchParams(location.search).get("token") ?? "");
  const response = await fetch(`${path}?${parameters}`).catch(() => {
    throw new Error("The desk does not answer. Is `receipt-bench serve` still running?");
  });
  const value = await response.json();
  if (!response.ok) throw new Error(value.error);
  return value;
}

export const wordsOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** The step and the line on which a verdict rests, or else the checker's reason. */
export function grounds({ step, command, line, exit_code, source, reason }: PageVerdict): Child[] {
  const about = dotted(
    step !== undefined && `step ${step}`,
    exit_code !== undefined && `exit code ${exit_code}`,
    source,
  );
  return [
    command !== undefined && element("code", {}, `$ ${command}`),
    line !== undefined && element("code", {}, element("mark", {}, line)),
    element("small", {}, dotted(reason, about)),
  ];
}
