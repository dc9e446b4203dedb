/** A yargs `coerce` for a share, written as 0.9, 0,9 or 90%. A bare 90 could mean either, and is refused. */
export function share(flag: string): (value: unknown) => number {
  return (value) => {
    const [, digits, percent] = /^\s*(\d*[.,]?\d+)\s*(%?)\s*$/.exec(String(value)) ?? [];
    const number = Number(`${digits?.replace(",", ".")}${percent ? "e-2" : ""}`);
    if (number >= 0 && number <= 1 && !Array.isArray(value)) return number;
    throw new Error(`${flag} takes one share between 0 and 1, such as 0.9 or 90%`);
  };
}
