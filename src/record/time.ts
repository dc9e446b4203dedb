export const SECOND = 1_000_000;
export const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const digits = (width: number): string[] => Array.from({ length: 10 ** width }, (_, n) => `${n}`.padStart(width, "0"));
const [TWO, THREE] = [digits(2), digits(3)];
let lastHour = { start: NaN, text: "" };

/** Microseconds since 1970, as a stored time. Sorted rows mostly share their hour, so `Date` is seldom needed. */
export function formatTime(micros: number): string {
  if (!(micros >= lastHour.start && micros < lastHour.start + HOUR)) {
    const start = micros - (((micros % HOUR) + HOUR) % HOUR);
    lastHour = { start, text: new Date(start / 1000).toISOString().slice(0, -"00:00.000Z".length) };
  }
  const rest = Math.floor(micros - lastHour.start);
  const [seconds, fraction] = [Math.floor(rest / SECOND), rest % SECOND];
  const clock = `${TWO[Math.floor(seconds / 60)]}:${TWO[seconds % 60]}`;
  return `${lastHour.text}${clock}.${THREE[Math.floor(fraction / 1000)]}${THREE[fraction % 1000]}Z`;
}

/** A stored time, as microseconds since 1970. */
export function microsOf(time: string): number {
  return Date.parse(`${time.slice(0, 23)}Z`) * 1000 + Number(time.slice(23, 26));
}

/** Where an agent with no time at all begins. */
export const UNTIMED_START = Date.UTC(2000, 0, 1, 9) * 1000;
