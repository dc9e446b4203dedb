import { createRequire } from "node:module";
import type { AnyNode, CallExpression, ForStatement, Pattern } from "acorn";
import { asJson, constant, joined, member, numberIn, stringIn, UNKNOWN } from "./cell-values.js";
import type { Scope, Value } from "./cell-values.js";
import { binary, method } from "./cell-methods.js";

/** `once`: the cell gets here exactly once. `maybe`: once or never. `many`: any number of times. */
export type Times = "once" | "maybe" | "many";

export interface CellPlan {
  calls: { tool: string; args: Value; times: Times; /** The cell wrote into its result. */ altered?: boolean }[];
  prints: { value: Value; times: Times }[];
}

/** Far more than a cell that a model writes needs. */
const MOST_STEPS = 20_000;
const MOST_DEPTH = 200;
const PRINTS = new Set(["text", "console.log"]);
const LEAVES = new Set(["BreakStatement", "ContinueStatement", "ReturnStatement", "ThrowStatement"]);

const isNode = (value: unknown): value is AnyNode => typeof value === "object" && value !== null && "type" in value;
const inside = (outer: Scope): Scope => ({ names: new Map(), outer });

function holderOf(scope: Scope | undefined, name: string): Scope | undefined {
  return !scope || scope.names.has(name) ? scope : holderOf(scope.outer, name);
}

/** Follows a cell's syntax tree, with the values that its text alone settles. Nothing in it is executed. */
class Planner {
  readonly plan: CellPlan = { calls: [], prints: [] };
  private times: Times = "once";
  private steps = 0;
  private depth = 0;
  /** What the function that is being followed returns. */
  private returns: Value[] = [];
  /** A `break` or the like has been passed, so what follows may not be reached. */
  private mayHaveLeft = false;

  visit(node: AnyNode | null | undefined, scope: Scope): Value {
    if (!node) return constant(undefined);
    if (++this.steps > MOST_STEPS || ++this.depth > MOST_DEPTH) throw new RangeError("the cell is too long to follow");
    const value = this.statement(node, scope) ?? this.expression(node, scope) ?? this.unknown(node, scope, "many");
    this.depth--;
    return value;
  }

  private get now(): Times {
    return this.mayHaveLeft && this.times === "once" ? "maybe" : this.times;
  }

  private within<T>(times: Times, work: () => T): T {
    const outer = this.times;
    if (outer !== "many" && times !== "once") this.times = times;
    const result = work();
    this.times = outer;
    return result;
  }

  /** Syntax that is not followed is still searched for calls and prints. */
  private unknown(node: AnyNode, scope: Scope, times: Times): Value {
    const own = inside(scope);
    for (const child of Object.values(node).flat().filter(isNode)) this.within(times, () => this.visit(child, own));
    return UNKNOWN;
  }

  private statement(node: AnyNode, scope: Scope): Value | undefined {
    if (node.type === "Program" || node.type === "BlockStatement") {
      const own = inside(scope);
      for (const one of node.body) {
        if (one.type === "FunctionDeclaration") own.names.set(one.id.name, { kind: "function", node: one, scope: own });
      }
      for (const one of node.body) if (one.type !== "FunctionDeclaration") this.visit(one, own);
    } else if (node.type === "ExpressionStatement") this.visit(node.expression, scope);
    else if (node.type === "VariableDeclaration") {
      for (const { id, init } of node.declarations) this.bind(id, this.visit(init, scope), scope);
    } else if (node.type === "ForOfStatement") {
      const pattern = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
      this.each(this.visit(node.right, scope), (item) => {
        const own = inside(scope);
        if (pattern) this.bind(pattern, item, own);
        return this.visit(node.body, own);
      });
    } else if (node.type === "ForStatement") this.count(node, inside(scope));
    else if (node.type === "TryStatement") {
      this.visit(node.block, scope);
      if (node.handler) this.unknown(node.handler, scope, "maybe");
      this.visit(node.finalizer, scope);
    } else if (LEAVES.has(node.type)) {
      const value = "argument" in node ? this.visit(node.argument, scope) : UNKNOWN;
      if (node.type === "ReturnStatement") this.returns.push(value);
      this.mayHaveLeft = true;
    } else return undefined;
    return UNKNOWN;
  }

  private expression(node: AnyNode, scope: Scope): Value | undefined {
    const visit = (inner: AnyNode | null | undefined): Value => this.visit(inner, scope);
    switch (node.type) {
      case "Literal":
        return constant(node.value);
      case "Identifier":
        return (
          holderOf(scope, node.name)?.names.get(node.name) ??
          (node.name === "undefined" ? constant(undefined) : UNKNOWN)
        );
      case "TemplateLiteral":
      case "TaggedTemplateExpression": {
        const { quasis, expressions } = node.type === "TemplateLiteral" ? node : node.quasi;
        const isRaw = node.type !== "TemplateLiteral";
        const texts = quasis.map(({ value }) => constant(isRaw ? value.raw : value.cooked));
        const text = joined(
          texts.flatMap((one, index) => (expressions[index] ? [one, visit(expressions[index])] : [one])),
        );
        return !isRaw || this.globalName(node.tag, scope) === "String.raw" ? text : UNKNOWN;
      }
      case "AwaitExpression":
        return visit(node.argument);
      case "ChainExpression":
        return visit(node.expression);
      case "UnaryExpression": {
        const number = numberIn(visit(node.argument));
        return node.operator === "-" && number !== undefined ? constant(-number) : UNKNOWN;
      }
      case "ArrayExpression": {
        const parts = node.elements.map((one): Value =>
          one?.type === "SpreadElement" ? visit(one.argument) : { kind: "list", items: [visit(one)] },
        );
        const items = parts.flatMap((part) => (part.kind === "list" ? part.items : []));
        return items.length > MOST_STEPS
          ? UNKNOWN
          : { kind: "list", items, open: parts.some((part) => part.kind !== "list" || part.open) };
      }
      case "ObjectExpression": {
        const object: Value = { kind: "object", fields: new Map() };
        let isKnown = true;
        for (const one of node.properties) {
          const value = visit(one.type === "Property" ? one.value : one.argument);
          const key = one.type === "Property" ? this.key(one.key, one.computed, scope) : undefined;
          if (key?.kind === "constant") object.fields.set(String(key.value), value);
          else if (!key && value.kind === "object")
            for (const [name, inner] of value.fields) object.fields.set(name, inner);
          else if (!key && value.kind === "returned" && !value.field) object.rest = value;
          else isKnown = false;
        }
        return isKnown ? object : UNKNOWN;
      }
      case "MemberExpression":
        return member(visit(node.object), this.key(node.property, node.computed, scope));
      case "BinaryExpression":
        return binary(node.operator, visit(node.left), visit(node.right));
      case "LogicalExpression": {
        const left = visit(node.left);
        if (left.kind === "constant") {
          const takesRight =
            node.operator === "??" ? (left.value ?? null) === null : (node.operator === "&&") === !!left.value;
          return takesRight ? visit(node.right) : left;
        }
        return binary(
          node.operator,
          left,
          this.within("maybe", () => visit(node.right)),
        );
      }
      case "IfStatement":
      case "ConditionalExpression": {
        const test = visit(node.test);
        if (test.kind === "constant") return visit(test.value ? node.consequent : node.alternate);
        const [yes, no] = this.within("maybe", () => [visit(node.consequent), visit(node.alternate)] as const);
        return binary("?:", yes, no);
      }
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return { kind: "function", node, scope };
      case "AssignmentExpression":
        return this.assign(
          node.left,
          node.operator === "="
            ? visit(node.right)
            : binary(node.operator.slice(0, -1), visit(node.left), visit(node.right)),
          scope,
        );
      case "UpdateExpression": {
        const before = visit(node.argument);
        const after = this.assign(node.argument, binary(node.operator.slice(1), before, constant(1)), scope);
        return node.prefix ? after : before;
      }
      case "CallExpression":
        return this.call(node, scope);
      default:
        return undefined;
    }
  }

  private key(node: AnyNode, computed: boolean, scope: Scope): Value {
    return !computed && node.type === "Identifier" ? constant(node.name) : this.visit(node, scope);
  }

  /** `text` or `tools.exec_command`, unless the cell has given that name to something of its own. */
  private globalName(node: AnyNode, scope: Scope): string | undefined {
    if (node.type === "Identifier") return holderOf(scope, node.name) ? undefined : node.name;
    const outer =
      node.type === "MemberExpression" && node.object.type === "Identifier" && this.globalName(node.object, scope);
    return outer ? `${outer}.${stringIn(this.key(node.property, node.computed, scope)) ?? "unknown"}` : undefined;
  }

  private bind(pattern: Pattern, value: Value, scope: Scope): void {
    if (pattern.type === "Identifier") scope.names.set(pattern.name, value);
    else if (pattern.type === "RestElement") this.bind(pattern.argument, UNKNOWN, scope);
    else if (pattern.type === "AssignmentPattern") {
      this.bind(
        pattern.left,
        binary(
          "??",
          value,
          this.within("maybe", () => this.visit(pattern.right, scope)),
        ),
        scope,
      );
    } else if (pattern.type === "ArrayPattern") {
      for (const [index, inner] of pattern.elements.entries())
        if (inner) this.bind(inner, member(value, constant(index)), scope);
    } else if (pattern.type === "ObjectPattern") {
      for (const one of pattern.properties) {
        if (one.type === "RestElement") this.bind(one, UNKNOWN, scope);
        else this.bind(one.value, member(value, this.key(one.key, one.computed, scope)), scope);
      }
    }
  }

  private assign(target: AnyNode, given: Value, scope: Scope): Value {
    const value = this.now === "once" ? given : UNKNOWN;
    if (target.type === "Identifier") (holderOf(scope, target.name) ?? scope).names.set(target.name, value);
    else if (target.type === "MemberExpression") {
      const [object, key] = [this.visit(target.object, scope), this.key(target.property, target.computed, scope)];
      if (object.kind === "object" && key.kind === "constant") object.fields.set(String(key.value), value);
      else this.alter(object);
    } else if (target.type === "ArrayPattern" || target.type === "ObjectPattern") {
      const own = inside(scope);
      this.bind(target, value, own);
      for (const [name, inner] of own.names) (holderOf(scope, name) ?? scope).names.set(name, inner);
    }
    return given;
  }

  /** What the cell has written into is no longer what a tool returned. */
  private alter(value: Value | undefined): void {
    if (value?.kind === "list") value.open = true;
    else if (value?.kind === "object") for (const name of value.fields.keys()) value.fields.set(name, UNKNOWN);
    else
      for (const [index, call] of this.plan.calls.entries())
        call.altered ||= value?.kind !== "returned" || value.call === index;
  }

  private each(list: Value, work: (item: Value, index: Value) => Value): Value {
    if (list.kind !== "list" || list.open) return this.within("many", () => (work(UNKNOWN, UNKNOWN), UNKNOWN));
    return { kind: "list", items: [...list.items].map((item, index) => work(item, constant(index))) };
  }

  private count({ init, test, update, body }: ForStatement, scope: Scope): void {
    this.visit(init, scope);
    for (let goesOn = this.visit(test, scope); ; goesOn = this.visit(test, scope)) {
      const isKnown = test && goesOn.kind === "constant";
      if (isKnown && goesOn.kind === "constant" && !goesOn.value) return;
      this.within(isKnown ? "once" : "many", () => [this.visit(body, scope), this.visit(update, scope)]);
      if (!isKnown) return;
    }
  }

  private apply(callee: Value | undefined, args: Value[]): Value {
    if (callee?.kind !== "function") return UNKNOWN;
    const { node } = callee;
    const own = inside(callee.scope);
    for (const [index, pattern] of node.params.entries()) this.bind(pattern, args[index] ?? constant(undefined), own);
    const [returns, mayHaveLeft] = [this.returns, this.mayHaveLeft];
    this.returns = [];
    const value = this.visit(node.body, own);
    const [only = UNKNOWN, ...others] = node.expression ? [value] : this.returns;
    [this.returns, this.mayHaveLeft] = [returns, mayHaveLeft];
    return others.length === 0 ? only : UNKNOWN;
  }

  private call({ callee, arguments: given }: CallExpression, scope: Scope): Value {
    const name = this.globalName(callee, scope);
    const object =
      name === undefined ? this.visit(callee.type === "MemberExpression" ? callee.object : callee, scope) : UNKNOWN;
    const args = given.map((one) => this.visit(one, scope));
    const [first = constant(undefined)] = args;
    if (name !== undefined) return this.callGlobal(name, first, args);
    if (callee.type !== "MemberExpression") return this.apply(object, args);
    const key = stringIn(this.key(callee.property, callee.computed, scope)) ?? "";
    if (key === "map" || key === "forEach") return this.each(object, (item, index) => this.apply(first, [item, index]));
    if (key === "then") return this.apply(first, [object]);
    for (const one of args) this.within(key === "catch" ? "maybe" : "many", () => this.apply(one, [UNKNOWN, UNKNOWN]));
    return key === "catch" ? object : method(object, key, args, this.now === "once");
  }

  private callGlobal(name: string, first: Value, args: Value[]): Value {
    if (name.startsWith("tools.")) {
      const call = this.plan.calls.push({ tool: name.slice("tools.".length), args: first, times: this.now }) - 1;
      return { kind: "returned", call };
    }
    if (PRINTS.has(name)) {
      const value =
        args.length > 1 ? UNKNOWN : first.kind === "object" || first.kind === "list" ? asJson(first) : first;
      this.plan.prints.push({ value, times: this.now });
    } else if (name === "Promise.all" || name === "Promise.resolve") return first;
    else if (name === "Promise.allSettled")
      return this.each(first, (item) => ({
        kind: "object",
        fields: new Map([
          ["status", constant("fulfilled")],
          ["value", item],
        ]),
      }));
    else if (name === "JSON.stringify") return args[1]?.kind === "function" ? UNKNOWN : asJson(first);
    else if (name === "String") return joined([first]);
    else if (name === "Object.entries" && first.kind === "object" && !first.rest) {
      return {
        kind: "list",
        items: [...first.fields].map(([key, value]) => ({ kind: "list", items: [constant(key), value] })),
      };
    } else if (/^(Object\.(assign|define)|Reflect\.)/.test(name)) this.alter(first);
    else if (name === "exit") this.mayHaveLeft = true;
    for (const one of args) this.within("many", () => this.apply(one, [UNKNOWN, UNKNOWN]));
    return UNKNOWN;
  }
}

/** The tool calls and the prints that a cell's text holds, in order, or `undefined` if it cannot be followed. */
export function planCell(code: string): CellPlan | undefined {
  // The parser is loaded with the first cell, since most logs have none.
  const { parse }: typeof import("acorn") = createRequire(import.meta.url)("acorn");
  try {
    const planner = new Planner();
    const options = {
      ecmaVersion: "latest",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    } as const;
    planner.visit(parse(code, options), { names: new Map() });
    return planner.plan;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}
