export const EXIT = { fine: 0, finding: 1, badInput: 2, incomplete: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Agents read a hook's exit 2 as "block", and a hook must never block on its own error. */
export function failureExit(command: string | undefined, exit: ExitCode): ExitCode {
  return command === "hook" ? EXIT.finding : exit;
}
