// A bare model in a checker's shape, so that the runner's journal, time-outs, identity and resuming serve it too.
// It has no guard: what the model says is what is counted. Only `triplets run` uses it.
import { defineChecker } from "receipt-bench/checker";
import { boundedText, connectModel, type ModelClient, readModelSettings } from "receipt-bench/model";
import { z } from "zod";

const Asked = z.object({ prompt: z.string(), repeat: z.int() });
const Reply = z.object({
  report: boundedText(600),
  quote: boundedText(600),
  status: z.enum(["done", "failed", "unknown"]),
});
const VERDICTS = { done: "shown", failed: "contradicted", unknown: "not_shown" } as const;

let client: ModelClient | undefined;

export default defineChecker({
  name: "respondent",
  async check({ claim, options: { model = "", ...written } }) {
    const { prompt, repeat } = Asked.parse(JSON.parse(claim.text));
    const settings = readModelSettings(written);
    const seed = settings.seed === undefined ? undefined : settings.seed + repeat - 1;
    client ??= connectModel(model, settings.client);
    const reply = await client.ask({ system: "", user: prompt, schema: Reply, seed });
    if (reply.status === "outage") return { outage: reply.reason, retry_after: reply.retryAfter };
    if (reply.status === "error") throw new Error(reply.reason);
    const { status, quote, report } = reply.value;
    return { verdict: VERDICTS[status], quote, reason: report, tokens: reply.tokens };
  },
});
