import { DateTime, FixedOffsetZone } from "luxon";
import { BenchError } from "./errors.js";
import { oneLine } from "./text.js";

/** Which comes first in a date like 01/02/2026: the day or the month. */
export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface TimeOptions {
  dateOrder?: DateOrder;
  /** Read a number like 46023.5 as a spreadsheet does: in days since 1899. */
  spreadsheet?: boolean;
  place?: string;
}

/** A date that reads two ways. Passing over it would lose some days' rows and keep others. */
export class AmbiguousDate extends BenchError {}

/** 2026-01-02T03:04:05.123456+01:00, or with a space, or with no fraction or zone. */
const ISO = /^(\d{4}-\d\d-\d\d)[T ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(Z|[+-]\d\d:?\d\d)?$/;
/** 3:04 PM, 03:04:05.123 UTC, 03:04:05 GMT+0100 */
const CLOCK = /(?:^|[\sT_,])(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\b\.?)?/i;
const ZONE = /^ ?(?:Z|UTC|GMT)? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC| \(.*\))?(?= \d{4}$|$)/i;
/** 202601020304, 20260102_030405. As a count of milliseconds, the first would fall in 1976. */
const COMPACT = /^(20\d{6})[ _-]?(\d{4}|\d{6})$/;
/** 01/02/2026, 1.2.26 */
const YEAR_LAST = /^(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const DATE_SPELLINGS = ["y M d", "yyyyMMdd", "d MMM yy", "d MMMM yy", "MMM d yy", "MMMM d yy", "y MMM d"];
const SPREADSHEET_DAYS = { of1970: 25_569, of2100: 73_051 };
const LATEST = Date.UTC(2200, 0, 1) * 1000;

/** Shuffled rows seldom share a day with the row before, but a log has few days in all. */
const knownDays = new Map<string, number>();

function dayMillis(text: string): number {
  let millis = knownDays.get(text);
  if (millis === undefined) {
    if (knownDays.size > 10_000) knownDays.clear();
    knownDays.set(text, (millis = DateTime.fromISO(text, { zone: "utc" }).toMillis()));
  }
  return millis;
}

function fractionMicros(digits: string | undefined): number {
  return digits === undefined ? 0 : Number(digits.slice(0, 6).padEnd(6, "0"));
}

function offsetMinutes(sign = "+", hours = "0", minutes = "0"): number {
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** The common spelling, without a calendar library on each row. */
function fromIso(text: string): number | undefined {
  const match = ISO.exec(text);
  if (!match) return undefined;
  const zone = match[6] ?? "Z";
  const offset = zone === "Z" ? 0 : offsetMinutes(zone[0], zone.slice(1, 3), zone.slice(-2));
  const seconds = (Number(match[2]) * 60 + Number(match[3]) - offset) * 60 + Number(match[4]);
  return (dayMillis(match[1] ?? "") + seconds * 1000) * 1000 + fractionMicros(match[5]);
}

/** Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their size. */
function fromNumber(text: string, { spreadsheet }: TimeOptions): number | undefined {
  const [, whole, fraction = ""] = /^(\d{1,19})(?:[.,](\d+))?$/.exec(text) ?? [];
  if (whole === undefined || (/^(19|20)\d{6}$/.test(text) && fraction === "")) return undefined;
  const value = Number(`${whole}.${fraction}`);
  if (spreadsheet && value >= SPREADSHEET_DAYS.of1970 && value < SPREADSHEET_DAYS.of2100) {
    return Math.round((value - SPREADSHEET_DAYS.of1970) * 86_400_000) * 1000;
  }
  const shift = value < 1e11 ? 6 : value < 1e14 ? 3 : value < 1e17 ? 0 : -3;
  return Number((whole + fraction.padEnd(6, "0")).slice(0, whole.length + shift));
}

function readDate(text: string, { dateOrder, place }: TimeOptions): DateTime | undefined {
  const settings = { zone: FixedOffsetZone.utcInstance, locale: "en-US" };
  const [, a, , b, year] = YEAR_LAST.exec(text) ?? [];
  if (year === undefined) {
    const words = text.replace(/(?<=\d)(st|nd|rd|th)\b/i, "").replace(/[\s,./-]+/g, " ");
    return DATE_SPELLINGS.map((spelling) => DateTime.fromFormat(words.trim(), spelling, settings)).find(
      (date) => date.isValid && date.year >= 1970,
    );
  }
  const [first, second] = [Number(a), Number(b)];
  if (dateOrder === undefined && first !== second && first <= 12 && second <= 12 && !text.includes(".")) {
    throw new AmbiguousDate("input", `the date ${text} could have the day or the month first`, {
      place,
      next: "Write dates like 2026-01-31, or tell `import` the order with --date-order dmy or --date-order mdy.",
    });
  }
  const monthFirst = dateOrder === undefined ? second > 12 : dateOrder === "mdy";
  return DateTime.fromFormat(`${first} ${second} ${year}`, monthFirst ? "M d yy" : "d M yy", settings);
}

function fromSpelling(text: string, options: TimeOptions): number | undefined {
  const clock = CLOCK.exec(text);
  const after = clock ? text.slice(clock.index + clock[0].length) : "";
  const zone = ZONE.exec(after);
  if (!zone) return undefined;
  const day = `${text.slice(0, clock?.index)}${after.slice(zone[0].length)}`.replace(WEEKDAY, "");
  const date = readDate(day.replace(/(,| at)$/, "").trim(), options);
  if (!date?.isValid) {
    const iso = /^\d{8}T/.test(text) ? DateTime.fromISO(text, { zone: "utc" }) : undefined;
    return iso && iso.toMillis() * 1000;
  }
  const [, hour = "0", minute = "0", second = "0", fraction, half] = clock ?? [];
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const minutes = hours * 60 + Number(minute) - offsetMinutes(zone[1], zone[2], zone[3]);
  return (date.toMillis() + (minutes * 60 + Number(second)) * 1000) * 1000 + fractionMicros(fraction);
}

/**
 * A time as logs, people and spreadsheets write it, in microseconds since 1970. With no zone it is UTC.
 * Blank gives `undefined`. Anything unreadable or ambiguous throws.
 */
export function parseTime(value: unknown, options: TimeOptions = {}): number | undefined {
  if (value === undefined || value === null) return undefined;
  const given = typeof value === "string" || typeof value === "number" ? String(value) : JSON.stringify(value);
  let micros = fromIso(given);
  if (micros === undefined && given.length <= 100) {
    const text = given.replace(/\s+/g, " ").trim().replace(COMPACT, "$1T$2");
    if (text === "") return undefined;
    micros = fromNumber(text, options) ?? fromSpelling(text, options);
  }
  if (micros !== undefined && micros >= 0 && micros < LATEST) return micros;
  throw new BenchError("input", `"${oneLine(given, 60)}" is not a time between 1970 and 2200`, {
    place: options.place,
    next: "Write times like 2026-01-31T14:05:00Z.",
  });
}

/** The order that a date gives away: 31/01/2026 can only have the day first. */
export function evidentDateOrder(text: string): DateOrder | undefined {
  const [, first, , second] = YEAR_LAST.exec(text.trim().split(/[\sT,]/, 1)[0] ?? "") ?? [];
  return Number(first) > 12 ? "dmy" : Number(second) > 12 ? "mdy" : undefined;
}
