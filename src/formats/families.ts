export interface Family {
  /** Its turns check a state, so that a later run overrules an earlier one. A second send undoes nothing. */
  checksState?: true;
  /**
   * The families whose success says nothing about a claim of this one. Whatever implies the claim, or could be taken
   * for it, is left out: deployed implies built, any operation implies created, and a backup may be an upload.
   */
  unrelated?: readonly string[];
}

/** Turns that only mention a name, and so fit beside a claim of any family. */
export const LOOKUP = "lookup";

const TABLE = {
  backup: { unrelated: ["build", "test", "restart"] },
  build: { checksState: true, unrelated: ["push", "merge"] },
  commit: { unrelated: ["test", "lint", "build"] },
  create: {},
  delete: { unrelated: ["backup"] },
  deploy: { unrelated: ["build", "test", "backup"] },
  edit: {},
  fix: { unrelated: ["backup", "push"] },
  health: { checksState: true, unrelated: ["push", "backup", "build"] },
  install: { unrelated: ["push", "backup"] },
  lint: { checksState: true, unrelated: ["push", "backup"] },
  [LOOKUP]: {},
  merge: { unrelated: ["build", "test", "backup"] },
  migrate: { unrelated: ["backup", "push"] },
  post: { unrelated: ["backup", "build"] },
  push: { unrelated: ["build", "test", "lint"] },
  restart: { unrelated: ["backup", "push", "build"] },
  script: { checksState: true },
  send: { unrelated: ["backup", "build"] },
  test: { checksState: true, unrelated: ["push", "backup"] },
  typecheck: { checksState: true },
  upload: { unrelated: ["build", "test"] },
} satisfies Record<string, Family>;

export type FamilyName = keyof typeof TABLE;

/** The families that receipt-bench knows. A user's bank may name any other. */
export const FAMILIES: ReadonlyMap<string, Family> = new Map<string, Family>(Object.entries(TABLE));
