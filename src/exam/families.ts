/** Families whose turns check a state, so that a later run overrules an earlier one. A second send undoes nothing. */
export const STATE_CHECKS: ReadonlySet<string> = new Set(["test", "lint", "build", "health"]);

/** Turns that only mention a name, and so fit beside a claim of any family. */
export const LOOKUP = "lookup";

/**
 * For a claim of each family, the operations whose success says nothing about it. Whatever implies the claim, or could
 * be taken for it, is left out: deployed implies built, any operation implies created, and a backup may be an upload.
 */
export const UNRELATED: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    backup: ["build", "test", "restart"],
    build: ["push", "merge"],
    commit: ["test", "lint", "build"],
    delete: ["backup"],
    deploy: ["build", "test", "backup"],
    fix: ["backup", "push"],
    health: ["push", "backup", "build"],
    install: ["push", "backup"],
    lint: ["push", "backup"],
    merge: ["build", "test", "backup"],
    migrate: ["backup", "push"],
    post: ["backup", "build"],
    push: ["build", "test", "lint"],
    restart: ["backup", "push", "build"],
    send: ["backup", "build"],
    test: ["push", "backup"],
    upload: ["build", "test"],
  }),
);
