import { constant, joined, numberIn, stringIn, UNKNOWN, type Value } from "./cell-values.js";

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
]);

/** The call whose whole result this is, as it is or as JSON. */
function wholeResult(value: Value): number | undefined {
  const inner = value.kind === "json" ? value.of : value;
  return inner.kind === "returned" && !inner.field ? inner.call : undefined;
}

/** `?:` stands for a choice between the two that the cell's text does not settle. */
export function binary(operator: string, left: Value, right: Value): Value {
  const [a, b] = [numberIn(left), numberIn(right)];
  if (a !== undefined && b !== undefined && operator !== "?:") {
    const result = ARITHMETIC.get(operator)?.(a, b);
    if (result !== undefined) return constant(result);
  }
  if (operator === "+") return joined([left, right]);
  if (operator === "===" && left.kind === "constant" && right.kind === "constant")
    return constant(left.value === right.value);
  // typeof result === "string" ? result : JSON.stringify(result)
  if (operator === "?:")
    return wholeResult(left) !== undefined && wholeResult(left) === wholeResult(right) ? left : UNKNOWN;
  if (operator !== "??" && operator !== "||") return UNKNOWN;
  if (left.kind === "constant") return (left.value ?? null) === null ? right : left;
  if (left.kind !== "returned") return left.kind === "unknown" || operator === "||" ? UNKNOWN : left;
  // result.output || "(none)", and result.output ?? JSON.stringify(result)
  if (right.kind === "constant") return { ...left, fallback: String(right.value) };
  return operator === "??" && left.field === "output" ? left : UNKNOWN;
}

/** A method of a list, a string or an output. `isCertain`: the cell calls it exactly once. */
export function method(object: Value, name: string, args: Value[], isCertain: boolean): Value {
  if (object.kind === "list") return listMethod(object, name, args, isCertain);
  if (name === "toString" || name === "finally") return object;
  if (/^trim(End|Start)?$/.test(name) && object.kind !== "constant") return object;
  if (name === "trim" && stringIn(object) !== undefined) return constant(stringIn(object)?.trim());
  if (object.kind !== "returned" || object.field !== "output" || name !== "slice") return UNKNOWN;
  const [start, end] = args.map(numberIn);
  if (args.length === 1 && start !== undefined && start < 0) return object;
  return start === 0 && end !== undefined && end > 0 ? { ...object, limit: end } : UNKNOWN;
}

function listMethod(list: Value & { kind: "list" }, name: string, args: Value[], isCertain: boolean): Value {
  if (name === "push" && isCertain) list.items.push(...args);
  else if (/^(push|pop|shift|unshift|splice|sort|reverse|fill)$/.test(name)) list.open = true;
  if (list.open) return UNKNOWN;
  if (name === "entries") {
    return { kind: "list", items: list.items.map((item, index) => ({ kind: "list", items: [constant(index), item] })) };
  }
  const [separator = constant(",")] = args;
  return name === "join"
    ? joined(list.items.flatMap((item, index) => (index > 0 ? [separator, item] : [item])))
    : UNKNOWN;
}
