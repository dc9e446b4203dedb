import { groupBy } from "../../io/collections.js";
import { oneLine } from "../../io/text.js";
import type { Draft } from "../../record/index.js";
import { plainResult } from "../chat.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run } from "../run.js";
import { decoded, dig, fieldsOf, hasFields, listOf, outputOf, stringOf } from "../values.js";
import { callsIn, MessageCalls, partsIn } from "./otel-messages.js";
import { readSpan, spansIn, type Span } from "./otel-spans.js";

/** The attributes that hold each part of a call, in GenAI, OpenInference and their variants. */
const ATTRIBUTES = {
  kind: ["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind"],
  tool: ["gen_ai.tool.name", "tool.name", "traceloop.entity.name"],
  args: [
    "gen_ai.tool.call.arguments",
    "gen_ai.tool.args",
    "gcp.vertex.agent.tool_call_args",
    "input.value",
    "traceloop.entity.input",
  ],
  result: [
    "gen_ai.tool.call.result",
    "gen_ai.output",
    "gcp.vertex.agent.tool_response",
    "output.value",
    "traceloop.entity.output",
  ],
  agent: ["gen_ai.agent.name", "agent.name"],
  model: ["gen_ai.response.model", "gen_ai.request.model", "llm.model_name"],
};
/** llm.output_messages.0.message.content, gen_ai.completion.0.content */
const REPLY =
  /^(llm\.output_messages\.\d+\.message\.(content|contents\.\d+\.message_content\.text)|gen_ai\.completion\.\d+\.content)$/;
const MESSAGES = ["gen_ai.input.messages", "gen_ai.output.messages"];
const FLAT_CALL = /^(llm\.output_messages|gen_ai\.completion)\.\d+\.(message\.)?tool_calls\./;
const MAX_ANCESTORS = 200;

function attribute({ attributes }: Span, part: keyof typeof ATTRIBUTES): unknown {
  return ATTRIBUTES[part].map((key) => attributes[key]).find((value) => value !== undefined && value !== null);
}

const isTool = (span: Span): boolean => /^(execute_)?tool$/i.test(stringOf(attribute(span, "kind")) ?? "");
const isAgent = (span: Span): boolean => /^(invoke_)?agent$/i.test(stringOf(attribute(span, "kind")) ?? "");

/** What the model said in this span. Its input, which repeats earlier replies, is not read. */
function repliesOf({ attributes }: Span): string[] {
  const parts = listOf(decoded(attributes["gen_ai.output.messages"])).flatMap((one) => listOf(dig(one, "parts")));
  const texts = parts.filter((part) => dig(part, "type") === "text").map((part) => dig(part, "content"));
  const flat = Object.entries(attributes).flatMap(([key, value]) => (REPLY.test(key) ? [value] : []));
  return (texts.length > 0 ? texts : flat).filter((text) => typeof text === "string");
}

/** smolagents records a call as Python's `args` and `kwargs`. */
function argumentsOf(span: Span): unknown {
  const given = decoded(attribute(span, "args"));
  if (!hasFields(given, "args", "kwargs")) return given;
  const { args, kwargs } = fieldsOf(given);
  return { ...fieldsOf(kwargs), args: listOf(args).length > 0 ? args : undefined };
}

function readTool(run: Run, span: Span, delegates: boolean): void {
  const at = { source: span.source, micros: span.end };
  const call = run.call(stringOf(attribute(span, "tool")) ?? span.name, argumentsOf(span), span.id, at);
  call.delegates ||= delegates;
  const given = attribute(span, "result") ?? (span.flag === "error" ? (span.problem ?? "") : undefined);
  if (given === undefined) return;
  // MCP wraps a result as {content: [blocks], isError}.
  const mcp = hasFields(decoded(given), "content", "isError") ? fieldsOf(decoded(given)) : undefined;
  const flag = mcp?.isError === true ? "error" : span.flag;
  run.answer(call, { ...plainResult(outputOf(mcp?.content ?? given), call), flag });
}

function ancestorsIn(spans: Span[]): (span: Span) => Span[] {
  const byId = new Map<string | undefined, Span>(spans.map((span) => [span.id, span]));
  return (span) => {
    const chain: Span[] = [];
    for (let up = byId.get(span.parent); up && chain.length < MAX_ANCESTORS; up = byId.get(up.parent)) chain.push(up);
    return chain.reverse();
  };
}

/** Tools that return what a model said while they ran. Some SDKs put a subagent's span beside the call, not under it. */
function toolsThatRelay(spans: Span[]): Span[] {
  const replies = spans.flatMap((span) => repliesOf(span).map((text) => ({ span, text: text.trim() })));
  const byText = groupBy(replies, ({ text }) => text);
  return spans.filter(isTool).filter((tool) => {
    const same = byText.get(outputOf(attribute(tool, "result")).trim()) ?? [];
    return same.some(({ span: { start = 0, end = 0 } }) => start >= (tool.start ?? Infinity) && end <= (tool.end ?? 0));
  });
}

/** Beside tool spans, calls are read from those alone. A tool that has none is named. */
function reportUntraced(spans: Span[], log: Log): void {
  const traced = new Set<unknown>(spans.filter(isTool).map((span) => attribute(span, "tool") ?? span.name));
  for (const part of traced.size > 0 ? spans.flatMap((span) => partsIn(span, "output")) : []) {
    if (part.kind === "call" && !traced.has(part.name)) log.unknown("call with no tool span, to", part.name);
  }
}

/** Each agent span is an agent. What lies under none belongs to the trace. */
function readTrace(trace: string, spans: Span[], log: Log): Draft[] {
  const ancestors = ancestorsIn(spans);
  const delegating = new Set([...spans.filter(isAgent).flatMap(ancestors), ...toolsThatRelay(spans)]);
  // A reply that encloses its own tool calls came before them.
  const replied = new Map<Span, number>();
  for (const tool of spans.filter(isTool)) {
    for (const outer of ancestors(tool)) replied.set(outer, Math.min(replied.get(outer) ?? Infinity, tool.start ?? 0));
  }
  const timeOf = (span: Span): number | undefined =>
    isTool(span) || isAgent(span) ? span.end : replied.get(span) || span.end;
  const nameOf = (span: Span): string =>
    `${oneLine(stringOf(attribute(span, "agent")) ?? span.name, 60)}-${span.id.slice(0, 16)}`;
  const agentOf = (span: Span): string =>
    ["otel", trace, ...[...ancestors(span), span].filter(isAgent).map(nameOf)].join("/");
  const hasTools = spans.some(isTool);
  const holdsCalls = (span: Span): boolean => !hasTools && MESSAGES.some((key) => key in span.attributes);
  const told = spans.filter((span) => isTool(span) || holdsCalls(span) || repliesOf(span).length > 0);
  reportUntraced(spans, log);
  const flatCall = hasTools
    ? undefined
    : spans.flatMap(({ attributes }) => Object.keys(attributes)).find((key) => FLAT_CALL.test(key));
  if (flatCall && !spans.some(holdsCalls))
    log.unknown("call with no tool span, in the attribute", flatCall.replace(/\.\d+/g, ".N"));
  told.sort((a, b) => (timeOf(a) ?? 0) - (timeOf(b) ?? 0) || (a.start ?? 0) - (b.start ?? 0));
  return [...groupBy(told, agentOf)].flatMap(([agent, own]) => {
    const [first] = own;
    const outer = first && [...ancestors(first), first].filter(isAgent).at(-2);
    const run = new Run(log, { parent: outer && agentOf(outer) });
    const calls = new MessageCalls(run, log);
    for (const span of own) {
      const at = { source: span.source, micros: timeOf(span) };
      run.usedModel(attribute(span, "model"));
      if (holdsCalls(span)) calls.readInput(span);
      if (isTool(span)) readTool(run, span, delegating.has(span));
      else for (const text of repliesOf(span)) run.say(text, at);
      if (holdsCalls(span)) calls.readOutput(span, at);
    }
    return trace ? run.closeAs(agent, trace) : run.close([agent]);
  });
}

/** With no span around them, the model's calls are a trace each. One whose history holds another's call continues it. */
function joinContinued(traces: Map<string, Span[]>): void {
  const madeIn = new Map<string, Span[]>();
  const startOf = (spans: Span[]): number =>
    spans.reduce((first, { start = first }) => Math.min(first, start), Infinity);
  for (const [trace, spans] of [...traces]
    .filter(([, own]) => !own.some(isTool))
    .sort(([, a], [, b]) => startOf(a) - startOf(b))) {
    const [heard, made] = [
      spans.flatMap((span) => callsIn(span, "input")),
      spans.flatMap((span) => callsIn(span, "output")),
    ];
    const earlier = madeIn.get(heard.findLast((call) => !made.includes(call)) ?? "");
    if (earlier && traces.delete(trace)) for (const span of spans) earlier.push(span);
    for (const call of made) madeIn.set(call, earlier ?? spans);
  }
}

/** OpenTelemetry spans, with GenAI or OpenInference attributes. */
export const otel: Format = {
  name: "otel",
  version: 2,
  detect: ({ values }) => values.some((value) => !spansIn({ value, source: { file: "" } }).next().done),
  async *read(log) {
    const spans = new Map<string, Span>();
    for await (const entry of eachEntry(log)) {
      const found = [...spansIn(entry)].map((one) => readSpan(one, log));
      if (found.length === 0) log.leaveOut(entry.source, "it holds no spans");
      for (const span of found) spans.set(`${span.trace} ${span.id}`, span);
    }
    const traces = groupBy(spans.values(), (span) => span.trace);
    const [split] = [...traces.keys()].filter((trace) => trace && !log.seen.isNew(["trace", trace]));
    if (split) {
      const advice = "A span finds its agent only within its own file, so join a trace's files first, as with `cat`.";
      log.options.onWarning?.(`${log.path}: the trace ${oneLine(split)} is also in another file. ${advice}`);
    }
    joinContinued(traces);
    for (const [trace, own] of traces) yield readTrace(trace, own, log);
  },
};
