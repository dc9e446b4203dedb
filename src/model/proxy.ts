import { BenchError } from "../io/errors.js";

export const PROXY_VARIABLES = ["https_proxy", "http_proxy", "all_proxy", "no_proxy"].flatMap((name) => [
  name,
  name.toUpperCase(),
]);

/** No proxy can reach a server on this machine. */
const THIS_MACHINE = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** An entry is `*`, or a host with its subdomains and perhaps a port: `example.com`, `.example.com:8443`. */
function isExempt({ hostname, port, protocol }: URL, list: string): boolean {
  const address = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  return (list.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    const host = entry.replace(/^\*?\./, "");
    return entry === "*" || [hostname, address].some((name) => name === host || name.endsWith(`.${host}`));
  });
}

/** The proxy that the usual variables name for `url`. As in curl, the lower-case name comes first. */
export function findProxy(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  if (THIS_MACHINE.test(url.hostname) || isExempt(url, env.no_proxy || env.NO_PROXY || "")) return undefined;
  const names = [`${url.protocol.slice(0, -1)}_proxy`, "all_proxy"].flatMap((name) => [name, name.toUpperCase()]);
  const variable = names.find((name) => env[name]?.trim());
  if (variable === undefined) return undefined;
  const given = env[variable]?.trim() ?? "";
  const address = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new BenchError("usage", "it is not the address of an http or https proxy", {
    place: variable,
    next: "Write it like http://HOST:3128, or name the model's host in NO_PROXY.",
  });
}
