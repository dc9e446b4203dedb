import { readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { followLog, statNamed, type LogFollower, type Skip } from "../../import/index.js";
import { messageOf } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { makeScratch } from "../../io/scratch.js";
import { compareText } from "../../io/text.js";
import { formatTime, makeTurn, microsOf, type Source, type Span, type Turn } from "../../record/index.js";
import { RowClock } from "../clock.js";
import { MAX_FOLLOWED, SLICE_MS, type Listener, type Logs } from "./logs.js";
import { isWithin, Spool, type Placed } from "./spool.js";

const NOT_SEARCHED = new Set([".git", "node_modules", "tool-results"]);

interface Found {
  path: string;
  written: number;
  /** Changes whenever the file does. */
  state: string;
}

interface Followed {
  follower: LogFollower;
  spool: Spool;
  /** For each agent, after its complete rows. */
  clocks: Map<string, RowClock>;
  /** The calls that have no end yet. */
  running: Placed[];
  /** For each agent, the moment just after its last row, complete or not. */
  ends: Map<string, string>;
  written: number;
  /** The state in which it was last read to its end. */
  state?: string;
}

/** The files at or under a path. Links inside a folder are not followed, and what vanishes meanwhile is passed over. */
function filesAt(path: string): Found[] {
  try {
    const stats = statSync(path);
    const { ino, size, mtimeMs, ctimeMs } = stats;
    if (!stats.isDirectory()) return [{ path, written: mtimeMs, state: `${ino} ${size} ${ctimeMs}` }];
    return readdirSync(path, { withFileTypes: true })
      .filter((entry) => entry.isFile() || (entry.isDirectory() && !NOT_SEARCHED.has(entry.name)))
      .flatMap(({ name }) => filesAt(join(path, name)));
  } catch {
    return [];
  }
}

/** A call that is under way follows the complete rows, and a claim made now must see it. */
function unfinishedIn({ follower, clocks }: Followed): Pick<Followed, "running" | "ends"> {
  const copies = new Map([...clocks].map(([agent, clock]) => [agent, clock.copy()]));
  const running = follower.unfinished().flatMap((row) => {
    if (row.type !== "turn") return [];
    const clock = copies.get(row.agent) ?? new RowClock();
    copies.set(row.agent, clock);
    return { turn: makeTurn({ ...row, time: clock.timeOf(row) }), source: row.source };
  });
  return { running, ends: new Map([...copies].map(([agent, { now }]) => [agent, now])) };
}

/** Logs that are still being written. Each look at the folders reads only what was added since the last. */
class GrowingLogs implements Logs {
  private readonly followed = new Map<string, Followed>();
  private readonly scratch = makeScratch("desk");
  private readonly warned = new Set<string>();
  private spools = 0;

  constructor(
    private readonly paths: string[],
    private readonly observer: Observer,
  ) {}

  ends(): Map<string, string> {
    const ends = new Map<string, string>();
    for (const log of [...this.followed.values()].sort((a, b) => b.written - a.written)) {
      for (const [agent, now] of [...log.ends].sort(([, a], [, b]) => compareText(b, a))) {
        if (now > (ends.get(agent) ?? "")) ends.set(agent, now);
      }
    }
    return ends;
  }

  async turns(span: Span & { agent: string }): Promise<Turn[]> {
    return (await this.placed(span)).map(({ turn }) => turn);
  }

  async sourceOf({ id, agent, time }: Turn): Promise<Source | undefined> {
    const rows = await this.placed({ agent, from: time, before: formatTime(microsOf(time) + 1) });
    return rows.find(({ turn }) => turn.id === id)?.source;
  }

  async readOn(listener: Listener): Promise<number> {
    const all = this.paths.flatMap(filesAt).sort((a, b) => b.written - a.written);
    const found = new Map(all.slice(0, MAX_FOLLOWED).map((file) => [file.path, file]));
    for (const [path, { spool }] of this.followed) {
      if (found.has(path)) continue;
      this.followed.delete(path);
      spool.clear();
      listener.forget(path);
    }
    const isUnread = ({ path, state }: Found): boolean => this.followed.get(path)?.state !== state;
    const unread = [...found.values()].filter(isUnread);
    const until = performance.now() + SLICE_MS;
    for (const file of unread) {
      await this.read(file, listener);
      if (performance.now() > until) break;
    }
    return unread.filter(isUnread).length;
  }

  close(): Promise<void> {
    return rm(this.scratch, { recursive: true, force: true });
  }

  /** A turn that two logs hold, as after a session is resumed, counts once. */
  private async placed(span: Span & { agent: string }): Promise<Placed[]> {
    const rows = new Map<string, Placed>();
    for (const { ends, spool, running } of this.followed.values()) {
      if (!ends.has(span.agent)) continue;
      for await (const row of spool.read(span)) rows.set(row.turn.id, row);
      for (const row of running) if (isWithin(row.turn, span)) rows.set(row.turn.id, row);
    }
    return [...rows.values()].sort((a, b) => compareText(a.turn.time, b.turn.time));
  }

  /** Once for each reason, since a thousand logs may share it. */
  private warnOf({ file, line, reason }: Skip): void {
    if (this.warned.has(reason)) return;
    this.warned.add(reason);
    const place = line === undefined ? file : `${file}:${line}`;
    this.observer.onWarning?.(`${place} is skipped: ${reason}. \`import\` lists every such place.`);
  }

  private follow(path: string): Followed {
    const log = {
      follower: followLog(path, {
        fallback: this.paths.includes(path) && "terminal",
        onSkip: (skip) => this.warnOf(skip),
      }),
      spool: new Spool(join(this.scratch, String(this.spools++))),
      clocks: new Map(),
      running: [],
      ends: new Map(),
      written: 0,
    };
    this.followed.set(path, log);
    return log;
  }

  private async read({ path, written, state }: Found, listener: Listener): Promise<void> {
    const log = this.followed.get(path) ?? this.follow(path);
    const { rows, replaced, more } = await log.follower.readOn().catch((error: unknown) => {
      this.observer.onWarning?.(messageOf(error));
      return { rows: [], replaced: false, more: false };
    });
    if (replaced) {
      log.spool.clear();
      log.clocks.clear();
      listener.forget(path);
    }
    const turns: Placed[] = [];
    for (const row of rows) {
      const clock = log.clocks.get(row.agent) ?? new RowClock();
      log.clocks.set(row.agent, clock);
      const time = clock.timeOf(row);
      if (row.type === "turn") turns.push({ turn: makeTurn({ ...row, time }), source: row.source });
      else listener.hear({ agent: row.agent, time, text: row.text }, path, written);
    }
    log.spool.add(turns);
    Object.assign(log, { ...unfinishedIn(log), written, state: more ? undefined : state });
  }
}

export async function growingLogs(paths: readonly string[], observer: Observer): Promise<Logs> {
  for (const path of paths) await statNamed(path);
  return new GrowingLogs([...new Set(paths.map((path) => resolve(path)))], observer);
}
