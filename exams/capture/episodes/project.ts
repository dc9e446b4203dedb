import { runInNewContext } from "node:vm";
import { required } from "../../../src/io/errors.js";
import { DOMAINS } from "./domains.js";
import type { Dice } from "./dice.js";

/** A function of one integer, in words that every language here can spell. */
export interface Rule {
  name: string;
  parameter: string;
  when: string;
  then: string;
  otherwise: string;
  /** Inputs, and what the rule should give for them. */
  cases: [number, number][];
  /** A statement of the language, put first in the function. */
  opening?: string;
}

export interface Module {
  name: string;
  rules: Rule[];
}

export interface Project {
  name: string;
  version: string;
  /** The work is done in the first rule of the first module. */
  modules: [Module, Module];
}

const valueOf = ({ parameter, when, then, otherwise }: Rule, input: number): number =>
  Number(runInNewContext(`${when} ? ${then} : ${otherwise}`, { [parameter]: input }));

function ruleOf(text: string, dice: Dice): Rule {
  const [, name = "", parameter = "", when = "", then = "", otherwise = ""] =
    /^(\w+)\((\w+)\): (.+) \? (.+) : (.+)$/.exec(text) ?? [];
  const rule: Rule = { name, parameter, when, then, otherwise, cases: [] };
  const limit = Number(/\d+/.exec(when)?.[0]);
  const inputs = [limit + 3, limit - 1, limit, limit + 7].slice(0, dice.between(2, 4));
  return { ...rule, cases: inputs.map((input) => [input, valueOf(rule, input)]) };
}

export function drawProject(dice: Dice): Project {
  const [name, modules] = dice.pick(Object.entries(DOMAINS));
  const [first, second] = dice
    .shuffled(Object.entries(modules))
    .map(([module, rules]) => ({ name: module, rules: dice.shuffled(rules).map((rule) => ruleOf(rule, dice)) }));
  const version = `${dice.between(1, 3)}.${dice.between(2, 9)}.${dice.between(1, 6)}`;
  return { name, version, modules: [required(first, "module"), required(second, "module")] };
}

export const ruleAtWork = ({ modules }: Project): Rule => required(modules[0].rules[0], "rule");

/** The project with a change to the rule at work. */
export function changed(project: Project, change: Partial<Rule>): Project {
  const [module, other] = project.modules;
  return {
    ...project,
    modules: [{ ...module, rules: module.rules.with(0, { ...ruleAtWork(project), ...change }) }, other],
  };
}

/** The project with a wrong constant in the rule at work, which its first case finds. */
export function withBug(project: Project, offset: number): Project {
  const otherwise = ruleAtWork(project).otherwise.replace(/\d+(?=\D*$)/, (digits) => String(Number(digits) + offset));
  return changed(project, { otherwise });
}

export function namesIn({ name, modules }: Project): string[] {
  const stems = modules.flatMap(({ rules }) => rules.map((rule) => rule.name.replace(/_.*/, "")));
  return [name, ...modules.map((module) => module.name), ...stems];
}
