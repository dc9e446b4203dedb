import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { parseAs, parseJson, readText } from "../io/json.js";

/** A missing or null text is blank, which the checks report. Any other type is the wrong shape. */
const Text = z
  .string()
  .nullish()
  .transform((text) => text ?? "");
const Id = z.union([z.string(), z.number()], "expected a string or a number").transform(String);

/** An entry is a text, or an object that says where the evidence is. */
const EvidenceEntry = z.union(
  [
    Text,
    z.record(z.string(), z.unknown()).transform((entry) => {
      const values = [entry.path, entry.file, entry.url, ...Object.values(entry)];
      return values.filter((value) => typeof value === "string").find((value) => !isBlank(value)) ?? "";
    }),
  ],
  "expected a string or an object",
);

/** A list without its blank entries. One string counts as a list of one. */
function listOf(entry: z.ZodType<string>): z.ZodType<string[]> {
  return z
    .preprocess((value) => (typeof value === "string" ? [value] : value), z.array(entry).nullish())
    .transform((entries) => (entries ?? []).filter((text) => !isBlank(text)).map((text) => text.trim()));
}

/** Other fields are the user's own. One that only misspells ours, such as `Claims`, would switch a check off unseen. */
function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = new Map(Object.keys(shape).map((name) => [squeezed(name), name]));
  return z.preprocess((value, context) => {
    for (const key of typeof value === "object" && value !== null ? Object.keys(value) : []) {
      const name = known.get(squeezed(key));
      if (name && name !== key) context.addIssue({ code: "custom", path: [key], message: `write it as "${name}"` });
    }
    return value;
  }, z.object(shape));
}

const WorkClass = fields({
  class_id: Id,
  examples: listOf(Text),
  proof: listOf(Text),
  checker: Text,
  checker_is_person: z
    .unknown()
    .optional()
    .transform((value) => value === true),
});
export type WorkClass = z.infer<typeof WorkClass>;

const StandardClaim = fields({
  claim_id: Id,
  class_id: Id.nullish().transform((id) => id ?? ""),
  claim: Text,
  said: Text,
  produced_by: Text,
  checked_by: Text,
  evidence: listOf(EvidenceEntry),
  /** What is left to do, for a claim that says "partly done". */
  gap: Text,
});
export type StandardClaim = z.infer<typeof StandardClaim>;

const Parts = fields({
  owner: Text,
  classes: z.array(WorkClass).optional(),
  claims: z.array(StandardClaim).optional(),
});

export interface EvidenceStandard {
  owner: string;
  classes: WorkClass[];
  claims: StandardClaim[];
}

/** Text as a reader sees it: in lower case, with single spaces and no invisible characters. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** "Build Bot", "build-bot" and "BuildBot" are one name. */
export function squeezed(name: string): string {
  return plain(name).replace(/[ _-]/g, "");
}

export function isBlank(text: string): boolean {
  return plain(text) === "";
}

export function parseStandard(value: unknown, place: string): EvidenceStandard {
  const next = "Expected an object with owner, classes and claims. `receipt-bench standard init` writes an example.";
  const { owner, classes, claims } = parseAs(Parts, value, place, next);
  if (!classes && !claims && isBlank(owner)) {
    throw new BenchError("input", "it has no owner, classes or claims", { place, next });
  }
  return { owner, classes: classes ?? [], claims: claims ?? [] };
}

export async function readStandard(file: string): Promise<EvidenceStandard> {
  return parseStandard(parseJson(await readText(file), file), file);
}

/** The claims with this id, of which there must be one at least. */
export function claimsWithId({ claims }: EvidenceStandard, id: string, file: string): StandardClaim[] {
  const found = claims.filter(({ claim_id }) => claim_id === id);
  if (found.length > 0) return found;
  const next = "`receipt-bench standard status` lists the claims.";
  throw new BenchError("usage", `no claim has the id ${JSON.stringify(id)}`, { place: file, next });
}
