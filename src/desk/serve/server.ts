import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { BenchError, explain, messageOf, systemCode } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { printable } from "../../io/text.js";
import { openDesk, type Desk, type DeskOptions } from "../live/desk.js";
import { deskPage } from "./page.js";
import { answerView, listView, windowView } from "./views.js";
import { watch } from "./watch.js";

const LOOPBACK = "127.0.0.1";
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

export interface ServeOptions extends DeskOptions {
  /** The default is any free port. */
  port?: number;
}

export interface ServedDesk {
  /** The page's address, with its token. */
  url: string;
  admission: Desk["admission"];
  close(): Promise<void>;
}

interface Reply {
  status: number;
  type: string;
  body: string;
}

type Route = (query: URLSearchParams) => Reply | Promise<Reply>;

const json = (value: unknown, status = 200): Reply => ({
  status,
  type: "application/json",
  body: JSON.stringify(value),
});
const refusal = (status: number, error: string): Reply => json({ error }, status);
const isSame = (a: string, b: string): boolean => timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));

async function replyTo(request: IncomingMessage, token: string, routes: Map<string, Route>): Promise<Reply> {
  const { host = "", origin } = request.headers;
  // Another name for this machine may be a web site's own, pointed here. The port may differ behind an SSH tunnel.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return refusal(403, "The Host is not this machine.");
  if (origin !== undefined && origin !== `http://${host}`) return refusal(403, "The request comes from another site.");
  const [, path = "", query] = /^([^?]*)\??(.*)$/s.exec(request.url ?? "") ?? [];
  const parameters = new URLSearchParams(query);
  if (!isSame(parameters.get("token") ?? "", token)) return refusal(403, "Use the whole address that `serve` printed.");
  const route = routes.get(path);
  if (!route) return refusal(404, "There is no such page.");
  if (request.method !== "GET") return refusal(405, "The desk only reads.");
  try {
    return await route(parameters);
  } catch (error) {
    const known = explain(error);
    const words = known ? `${known.message}. ${known.next ?? ""}` : messageOf(error);
    return refusal(!known ? 500 : known.code === "incomplete" ? 503 : 400, printable(words.trim()));
  }
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (cause) {
    const problem = systemCode(cause) === "EADDRINUSE" ? "it is in use" : messageOf(cause);
    throw new BenchError("usage", problem, { place: `port ${port}`, next: "Leave --port out, for a free one.", cause });
  }
  const address = server.address();
  return typeof address === "object" && address ? address.port : port;
}

/** Serves the desk's page on loopback, until it is closed. No route reads a file by a name that a request gives. */
export async function serveDesk(options: ServeOptions): Promise<ServedDesk> {
  const desk = await openDesk(options);
  const watching = watch(desk);
  const token = randomBytes(24).toString("hex");
  const routes = new Map<string, Route>([
    ["/claims", (query) => json(listView(desk, watching, query.get("search") ?? ""))],
    ["/ask", async (query) => json(await answerView(desk, query.get("question") ?? "", query.get("agent") ?? ""))],
    ["/turns", async (query) => json(await windowView(desk, query))],
  ]);
  const server = createServer(async (request, response) => {
    const { status, type, body } = await replyTo(request, token, routes);
    response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  });
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await Promise.all([watching.stop(), desk.close()]);
  };
  try {
    const page = await deskPage(desk);
    routes.set("/", () => ({ status: 200, type: "text/html", body: page }));
    const port = await listen(server, options.port ?? 0);
    return { url: `http://${LOOPBACK}:${port}/?token=${token}`, admission: desk.admission, close };
  } catch (error) {
    await close();
    throw error;
  }
}
