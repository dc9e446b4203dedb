import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Outage } from "../checker/index.js";
import { oneLine } from "../io/text.js";
import type { Claim } from "../record/index.js";
import type { Answered, Asker, Cases, Listener, RunningChecker, StartOptions } from "./asker.js";
import { caseBytes, MAX_CASE_BYTES } from "./process/protocol.js";

/** Asking stops after this many outages in a row, or at one that asks for a longer wait than this. */
const PATIENCE = { outages: 3, seconds: 10, modelSeconds: 300 };
const FIRST_ERRORS = 5;

/** Asks each case once, several at a time. A case that meets an outage is left for the run's next command. */
class Pool {
  private outages = 0;
  private answers = 0;
  private errors = 0;
  private halted = false;
  private pause: Promise<unknown> | undefined;

  constructor(
    private readonly asker: Asker,
    private readonly cases: Cases,
    private readonly listener: Listener,
    private readonly settings: StartOptions,
  ) {}

  async askAll(): Promise<void> {
    const { concurrency = 1, signal } = this.settings;
    const stop = (): void => void this.asker.close();
    signal?.addEventListener("abort", stop);
    const limit = pLimit(concurrency);
    const guarded = (claim: Claim): Promise<void> =>
      this.askOne(claim).catch((error: unknown) => {
        this.halted = true;
        throw error;
      });
    // Even after a failure, the cases under way are heard out: they have been asked.
    const outcomes = await Promise.allSettled(this.cases.claims.map((claim) => limit(guarded, claim)));
    signal?.removeEventListener("abort", stop);
    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    if (failure && !signal?.aborted) throw failure.reason;
  }

  private async askOne(claim: Claim): Promise<void> {
    const { signal, maxCaseBytes = MAX_CASE_BYTES } = this.settings;
    await this.pause;
    if (this.halted || signal?.aborted) return;
    const window = await this.cases.encodedWindow(claim, maxCaseBytes);
    if (signal?.aborted) return;
    if (!window || caseBytes(claim, window) > maxCaseBytes) return this.refuse(claim.id, maxCaseBytes);
    const reply = await this.asker.ask({ claim, turns: window.turns }, () => this.listener.asked(claim.id));
    if (signal?.aborted) return;
    if (!("outage" in reply)) return this.answered(reply);
    this.listener.outage(claim.id, reply);
    if (this.waitOut(reply) && this.settings.waitForModel) await this.askOne(claim);
  }

  private refuse(id: string, limit: number): void {
    const reason = `its window is over the limit of ${limit / 2 ** 20} MiB`;
    this.settings.onWarning?.(`case ${id} counts as an error: ${reason}, and a window is never cut.`);
    this.listener.answered({ id, verdict: "error", reason: `The case was not sent: ${reason}.`, ms: 0 });
  }

  private answered(answer: Answered): void {
    const { stopOnErrors, onWarning } = this.settings;
    this.listener.answered(answer);
    this.outages = 0;
    this.errors += answer.verdict === "error" ? 1 : 0;
    if (++this.answers !== FIRST_ERRORS || this.errors < FIRST_ERRORS) return;
    if (!stopOnErrors || this.cases.claims.length === FIRST_ERRORS) return;
    this.halted = true;
    onWarning?.(
      `the first ${FIRST_ERRORS} cases were all errors, so the run stops. Case ${answer.id}: ${oneLine(answer.reason ?? "", 400)}\n` +
        "Find the cause with --smoke. The same command goes on to the end, and these errors stand.",
    );
  }

  /** Pauses the asking, or halts it. It tells whether it paused. */
  private waitOut({ retry_after: seconds = 0 }: Outage): boolean {
    const { waitForModel, signal, onWarning } = this.settings;
    // Cases that were under way together met one outage.
    if (this.pause === undefined) this.outages++;
    const longest = waitForModel ? PATIENCE.modelSeconds : PATIENCE.seconds;
    this.halted ||= this.outages >= PATIENCE.outages || seconds > longest;
    if (this.halted || seconds === 0) return false;
    if (this.pause === undefined)
      onWarning?.(`waiting ${Math.ceil(seconds)} s, as the outage asks. Ctrl-C stops the run.`);
    this.pause ??= sleep(seconds * 1000, undefined, { signal })
      .catch(() => {})
      .finally(() => (this.pause = undefined));
    return true;
  }
}

export function runningWith(asker: Asker, name: string, settings: StartOptions): RunningChecker {
  return {
    name,
    answer: (cases, listener) => new Pool(asker, cases, listener, settings).askAll(),
    close: () => asker.close(),
  };
}
