import { redactSecrets } from "../../io/secrets.js";
import { redactTurn } from "../candidate.js";
import type { Episode, Step } from "../episode.js";

/** The episode with the secrets in its turns, spares and message redacted, and how many there were. */
export async function redactEpisode(episode: Episode): Promise<{ episode: Episode; secrets: number }> {
  let secrets = 0;
  const redactAll = async <Turn extends Step>(turns: readonly Turn[]): Promise<Turn[]> => {
    const redacted: Turn[] = [];
    for (const { turn, secrets: found } of await Promise.all(turns.map(redactTurn))) {
      secrets += found;
      redacted.push({ ...turn, evidence: turn.output.includes(turn.evidence ?? "") ? turn.evidence : undefined });
    }
    return redacted;
  };
  const [message, claim] = [await redactSecrets(episode.message), await redactSecrets(episode.claim)];
  const turns = await redactAll(episode.turns);
  const spares = await Promise.all(
    episode.spares.map(async (spare) => ({ ...spare, turns: await redactAll(spare.turns) })),
  );
  return {
    episode: { ...episode, message: message.text, claim: claim.text, turns, spares },
    secrets: secrets + message.found.length,
  };
}
