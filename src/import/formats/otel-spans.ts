import type { Source } from "../../record/index.js";
import { within, type Entry } from "../entries.js";
import type { Log } from "../format.js";
import { dig, fieldsOf, idOf, integerOf, isFields, listOf, stringOf, type Fields } from "../values.js";

/** A span from any envelope: OTLP, Tempo, Jaeger or an SDK's flat dump. */
export interface Span {
  trace: string;
  id: string;
  parent: string | undefined;
  name: string;
  attributes: Fields;
  start: number | undefined;
  end: number | undefined;
  flag: Source["flag"];
  /** What the status says went wrong. */
  problem: string | undefined;
  source: Source;
}

const ENVELOPES = ["resourceSpans", "scopeSpans", "batches", "instrumentationLibrarySpans", "data", "spans"];
const ENVELOPES_IN_SNAKE_CASE = ["resource_spans", "scope_spans"];

function spanIdOf(span: Fields): unknown {
  return span.spanId ?? span.span_id ?? span.spanID ?? dig(span, "context", "span_id");
}

/** The spans in an entry, however deep its envelopes are. */
export function* spansIn(entry: Entry): Generator<Entry> {
  const fields = fieldsOf(entry.value);
  if (spanIdOf(fields) !== undefined && ("name" in fields || "operationName" in fields)) return yield entry;
  const keys = Array.isArray(entry.value) ? [""] : [...ENVELOPES, ...ENVELOPES_IN_SNAKE_CASE];
  for (const key of keys) {
    for (const [index, value] of listOf(key ? fields[key] : entry.value).entries()) {
      yield* spansIn({ ...entry, value, source: within(entry, `${key}[${index}]`) });
    }
  }
}

/** OTLP wraps each value in its type: `{"stringValue": "x"}`. */
function plainValue(value: unknown): unknown {
  const [type = "", inner] = Object.entries(fieldsOf(value))[0] ?? [];
  if (!/_?value$/i.test(type)) return value;
  if (type.startsWith("array")) return listOf(dig(inner, "values")).map(plainValue);
  if (type.startsWith("kvlist")) return attributesOf(listOf(dig(inner, "values")));
  return type.startsWith("int") ? (integerOf(inner) ?? inner) : inner;
}

function attributesOf(given: unknown): Fields {
  if (isFields(given)) return given;
  return Object.fromEntries(listOf(given).map((pair) => [stringOf(dig(pair, "key")), plainValue(dig(pair, "value"))]));
}

/** Ids come as hex, as base64 or as numbers. */
function hexOf(value: unknown): string | undefined {
  const id = idOf(value);
  return id?.endsWith("=") ? Buffer.from(id, "base64").toString("hex") : id?.replace(/^0x/, "");
}

function flagOf(span: Fields, attributes: Fields): Source["flag"] {
  const code = dig(span, "status", "code") ?? dig(span, "status", "status_code") ?? span.status_code;
  const status = idOf(code ?? attributes["otel.status_code"]) ?? "";
  if (/^2$|ERROR/i.test(status) || attributes.error === true) return "error";
  return /^1$|OK/i.test(status) ? "ok" : undefined;
}

export function readSpan({ value, source }: Entry, log: Log): Span {
  const span = fieldsOf(value);
  const attributes = attributesOf(span.attributes ?? span.tags);
  const time = (...keys: string[]): number | undefined => log.time(keys.map((key) => span[key]).find(Boolean), source);
  const start = time("startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime");
  const end = time("endTimeUnixNano", "end_time_unix_nano", "end_time", "endTime");
  const parent =
    span.parentSpanId ?? span.parent_span_id ?? span.parent_id ?? dig(listOf(span.references)[0], "spanID");
  const id = hexOf(spanIdOf(span)) ?? "";
  const lasted = Math.min(Math.max(integerOf(span.duration) ?? 0, 0), 2 ** 40);
  return {
    trace: hexOf(span.traceId ?? span.trace_id ?? span.traceID ?? dig(span, "context", "trace_id")) ?? "",
    id,
    parent: hexOf(parent),
    name: stringOf(span.name ?? span.operationName) ?? "",
    attributes,
    start,
    end: end ?? (start === undefined ? undefined : start + lasted),
    flag: flagOf(span, attributes),
    problem: stringOf(dig(span, "status", "message") ?? dig(span, "status", "description") ?? span.status_message),
    source: { ...source, id },
  };
}
