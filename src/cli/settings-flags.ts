/** The flags as they were given, each as one word, for the settings that run the same command again. */
export function spellFlags(flags: object, args: Record<string, unknown>): string[] {
  return Object.keys(flags).flatMap((name) =>
    [args[name] ?? []]
      .flat()
      .flatMap((value) => (value === false ? [] : value === true ? `--${name}` : `--${name}=${value}`)),
  );
}
