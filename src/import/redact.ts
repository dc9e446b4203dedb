import type { Draft } from "../record/index.js";

/** Redacts the rows' text in place, and gives the number of secrets found. */
export async function redactDrafts(drafts: Draft[]): Promise<number> {
  const { redactSecrets } = await import("../io/secrets.js");
  let count = 0;
  const redact = async (given: string): Promise<string> => {
    const { text, found } = await redactSecrets(given);
    count += found.length;
    return text;
  };
  for (const draft of drafts) {
    if (draft.type === "message") draft.text = await redact(draft.text);
    else [draft.command, draft.output] = [await redact(draft.command), await redact(draft.output)];
  }
  return count;
}
