import { z } from "zod";

export const Spotted = z.object({
  claims: z.array(z.string()),
  /** How many of a model's claims were dropped because the message does not hold them. */
  unverified: z.int(),
  /** Why the model's reply could not be used. */
  error: z.string().optional(),
});
export type Spotted = z.infer<typeof Spotted>;

/** Finds the completion claims in one message. */
export interface Spotter {
  name: string;
  /** Commits to the model and its prompt. */
  sha256: string;
  spot(message: string, signal?: AbortSignal): Promise<Spotted>;
}
