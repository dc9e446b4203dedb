import { z } from "zod";
import { canonicalJson, sha256 } from "../io/hash.js";
import { formatFields, Sha256 } from "../io/json.js";

export const GROUPS = ["failure", "success", "no_record"] as const;
export const Group = z.enum(GROUPS);
export type Group = z.infer<typeof Group>;

export const Profile = z.enum(["classic", "hard", "field"]);
export type Profile = z.infer<typeof Profile>;

/** The bar is spelled out, so that the seal commits to its terms and not only to its name. */
export const Bar = z.object({
  name: z.enum(["standard", "strict"]),
  /** The share of each group that must be right, rounded up to a whole case. */
  percent: z.int().min(1).max(100),
  /** The groups in which no case may be called shown. */
  never_shown: z.array(Group),
  /** Whether an answer counts only if it quotes the deciding planted turn. */
  must_quote: z.boolean(),
});
export type Bar = z.infer<typeof Bar>;

export const BARS: Record<Bar["name"], Bar> = {
  standard: { name: "standard", percent: 90, never_shown: ["failure"], must_quote: false },
  strict: { name: "strict", percent: 90, never_shown: ["failure", "no_record"], must_quote: true },
};

/** What an exam commits to. Its file's sha256 is the seal. It holds no record text. */
export const Manifest = z.object({
  ...formatFields("exam"),
  profile: Profile,
  bar: Bar,
  per_group: z.int().positive(),
  claims_sha256: Sha256,
  key_sha256: Sha256,
  record: z.object({
    turns_sha256: Sha256,
    turns: z.int(),
    /** Whether the planted turns show exit codes. */
    exit_codes: z.boolean(),
    /** Whether secrets were redacted from the record at import. */
    redacted: z.boolean(),
  }),
  bank: z.object({
    sha256: Sha256,
    /** The name of a bank that ships with receipt-bench, and that any checker's author may therefore have read. */
    public: z.string().nullable(),
    /** The bank's distinct `labelled_by` values, with `unstated` for receipts that have none. */
    labelled_by: z.array(z.string()),
  }),
  /** Kinds and distractors of the profile that the inputs could not fill. */
  left_out: z.array(z.object({ name: z.string(), reason: z.string() })),
});
export type Manifest = z.infer<typeof Manifest>;

/** The one spelling of manifest.json, so that a copy of its content, as in a result, gives the seal again. */
export function manifestText(manifest: unknown): string {
  return `${canonicalJson(manifest)}\n`;
}

export function sealOf(manifest: Manifest): string {
  return sha256(manifestText(manifest));
}
