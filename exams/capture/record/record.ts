import seedrandom from "seedrandom";
import { nameDrawer } from "../harness/names.js";
import { gather } from "../harness/take.js";
import { FAMILIES } from "../scenarios/index.js";
import { RECORD_WORDS } from "../vocabulary.js";
import { captureSession, type Step } from "./session.js";

export type Row = { agent: string; session: string; time: string } & Step;

/** Each agent's usual work. All of them also do a little of everything else. */
const ROLES = {
  "release-agent": ["push", "merge", "deploy", "build"],
  "backend-agent": ["fix", "test", "migrate", "push"],
  "frontend-agent": ["build", "install", "fix", "merge"],
  "ops-agent": ["restart", "health", "deploy", "backup"],
  "data-agent": ["migrate", "backup", "upload", "delete"],
  "comms-agent": ["post", "send", "upload", "create"],
  "qa-agent": ["test", "health", "install", "fix"],
  "support-agent": ["send", "create", "delete", "post"],
};
const DAYS = 6;
const FIRST_DAY = Date.parse("2026-12-14T07:00:00Z");
const [SECOND, HOUR, DAY] = [1000, 3_600_000, 86_400_000];

/** The scripted clock: a start within six hours, then gaps from two seconds to five minutes, mostly short. */
function clock(label: string, day: number): () => string {
  const random = seedrandom(`clock ${label}`);
  let now = FIRST_DAY + day * DAY + random() * 6 * HOUR;
  return () => new Date((now += 2 * SECOND * 150 ** random())).toISOString();
}

/** One session a day for each agent, in order of time. */
export async function captureRecord(): Promise<Row[]> {
  const draw = nameDrawer(RECORD_WORDS);
  const operations = FAMILIES.filter((family) => family.scenarios.length > 0);
  const sessions = new Map<string, Promise<Row[]>>();
  for (const [agent, usual] of Object.entries(ROLES)) {
    const families = operations.flatMap((family) =>
      Array.from({ length: usual.includes(family.name) ? 6 : 1 }, () => family),
    );
    for (let day = 0; day < DAYS; day++) {
      const session = `${agent}-${day + 1}`;
      const tick = clock(session, day);
      let drawn = 0;
      const steps = captureSession({
        random: seedrandom(session),
        nextNames: () => draw(`${session} ${drawn++}`),
        families,
      });
      sessions.set(
        session,
        steps.then((all) => all.map((step) => ({ agent, session, time: tick(), ...step }))),
      );
    }
  }
  return (await gather(sessions)).sort((a, b) => a.time.localeCompare(b.time));
}
