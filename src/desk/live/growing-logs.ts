import { readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { followLog, statNamed, type LogFollower } from "../../import/index.js";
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
  clocks: Map<string, RowClock>;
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

/** Logs that are still being written. Each look at the folders reads only what was added since the last. */
class GrowingLogs implements Logs {
  private readonly followed = new Map<string, Followed>();
  private readonly scratch = makeScratch("desk");
  private spools = 0;

  constructor(
    private readonly paths: string[],
    private readonly observer: Observer,
  ) {}

  ends(): Map<string, string> {
    const ends = new Map<string, string>();
    for (const { clocks } of [...this.followed.values()].sort((a, b) => b.written - a.written)) {
      for (const [agent, { now }] of [...clocks].sort(([, a], [, b]) => compareText(b.now, a.now))) {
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
    for (const { clocks, spool, follower } of this.followed.values()) {
      if (!clocks.has(span.agent)) continue;
      for await (const row of spool.read(span)) rows.set(row.turn.id, row);
      for (const draft of follower.unfinished()) {
        if (draft.type !== "turn") continue;
        const turn = makeTurn({ ...draft, time: new RowClock().timeOf(draft) });
        if (isWithin(turn, span)) rows.set(turn.id, { turn, source: draft.source });
      }
    }
    return [...rows.values()].sort((a, b) => compareText(a.turn.time, b.turn.time));
  }

  private follow(path: string): Followed {
    const log = {
      follower: followLog(path, { fallback: this.paths.includes(path) && "terminal", onSkip: () => {} }),
      spool: new Spool(join(this.scratch, String(this.spools++))),
      clocks: new Map(),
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
    Object.assign(log, { written, state: more ? undefined : state });
  }
}

export async function growingLogs(paths: readonly string[], observer: Observer): Promise<Logs> {
  for (const path of paths) await statNamed(path);
  return new GrowingLogs([...new Set(paths.map((path) => resolve(path)))], observer);
}
