import { BUILTINS, type TemplateFunction } from "./builtins";
import { type ByteString, toText } from "./byte-string";
import {
  byteAt,
  type Datum,
  describe,
  indirect,
  intDatum,
  isTrue,
  NIL,
  NO_VALUE,
  selectField,
  stringDatum,
} from "./datum";
import { type Budget, checkLimit, fail, syntaxError, TemplateError } from "./error";
import { format, printable } from "./format";
import type { Body, Command, Control, Operand, Pipeline, Statement, Template } from "./parser";

export interface Environment {
  readonly data: Datum;
  /** In addition to Go's own. */
  readonly functions: ReadonlyMap<string, TemplateFunction>;
  /** The names of the fields that are embedded structs, whose own fields are promoted. */
  readonly embedded: readonly string[];
  readonly budget: Budget;
}

export interface Filled {
  readonly output: ByteString;
  /** The place in the template that wrote a byte of the output. */
  readonly originOf: (offset: number) => number;
}

/** How a body ended, if not at its end. */
type Jump = "break" | "continue" | undefined;

interface Variable {
  readonly name: string;
  value: Datum;
}

export function fillTemplate(template: Template, environment: Environment): Filled {
  // Go refuses an unknown function even in a branch that is not taken.
  for (const [name, offset] of template.functions) {
    const isKnown = name === "and" || name === "or" || environment.functions.has(name) || BUILTINS.has(name);
    if (!isKnown) syntaxError(`there is no function "${toText(name)}"`, offset);
  }
  return new Evaluator(template, environment).fill();
}

/** The keys and the items that `range` visits. */
function* iterate(datum: Datum): Generator<readonly [Datum, Datum]> {
  switch (datum.kind) {
    case "nil":
      return;
    case "slice":
      for (const [index, item] of datum.items.entries()) yield [intDatum(index), item];
      return;
    case "bytes":
      for (let index = 0; index < datum.value.length; index++) yield [intDatum(index), byteAt(datum.value, index)];
      return;
    case "map":
      for (const [key, item] of datum.entries) yield [stringDatum(key), item];
      return;
    case "int":
      for (let value = 0n; value < datum.value; value++) yield [NO_VALUE, intDatum(value, datum.typeName)];
      return;
    default:
      fail(`{{range}} cannot go through ${describe(datum)}`);
  }
}

function sizeOf(datum: Datum): number {
  return datum.kind === "string" || datum.kind === "bytes" ? datum.value.length : 0;
}

class Evaluator {
  #output = "";
  /** Who wrote each stretch of the output, and where the stretch starts. */
  readonly #writers: { start: number; statement: Statement }[] = [];
  #variables: Variable[] = [];
  #depth = 0;
  /** Of what is being evaluated, for an error. */
  #offset = 0;

  constructor(
    private readonly template: Template,
    private readonly environment: Environment,
  ) {}

  fill(): Filled {
    try {
      this.#invoke(this.template.body, this.environment.data);
    } catch (error) {
      throw error instanceof TemplateError ? new TemplateError(error.kind, error.message, this.#offset) : error;
    }
    return { output: this.#output, originOf: (offset) => this.#originOf(offset) };
  }

  #originOf(offset: number): number {
    const writer = this.#writers.findLast(({ start }) => start <= offset);
    if (!writer) return 0;
    return writer.statement.offset + (writer.statement.kind === "text" ? offset - writer.start : 0);
  }

  #invoke(body: Body, dot: Datum): void {
    const outer = this.#variables;
    this.#variables = [{ name: "$", value: dot }];
    this.#run(body, dot);
    this.#variables = outer;
  }

  #run(body: Body, dot: Datum): Jump {
    checkLimit("recursion", ++this.#depth);
    this.environment.budget.spend("steps", 1);
    let jump: Jump;
    for (const statement of body) if ((jump = this.#statement(statement, dot))) break;
    this.#depth--;
    return jump;
  }

  #statement(statement: Statement, dot: Datum): Jump {
    this.#offset = statement.offset;
    switch (statement.kind) {
      case "text":
        this.#write(statement.text, statement);
        return undefined;
      case "action": {
        const value = this.#pipeline(statement.pipeline, dot);
        if (statement.pipeline.variables.length === 0) this.#write(format(printable(value)), statement);
        return undefined;
      }
      case "template": {
        const { name, pipeline } = statement;
        const body = this.template.definitions.get(name) ?? fail(`the template "${toText(name)}" is not defined`);
        this.#invoke(body, pipeline ? this.#pipeline(pipeline, dot) : NO_VALUE);
        return undefined;
      }
      case "break":
      case "continue":
        return statement.kind;
      default:
        return this.#control(statement, dot);
    }
  }

  #write(text: ByteString, statement: Statement): void {
    this.environment.budget.spend("steps", 1);
    this.environment.budget.spend("output", text.length);
    this.#writers.push({ start: this.#output.length, statement });
    this.#output += text;
  }

  #control(control: Control, dot: Datum): Jump {
    const outerVariables = this.#variables.length;
    const value = this.#pipeline(control.pipeline, dot);
    let jump: Jump;
    if (control.kind === "range") jump = this.#range(control, indirect(value), dot);
    else if (isTrue(value)) jump = this.#run(control.body, control.kind === "with" ? value : dot);
    else jump = this.#run(control.otherwise, dot);
    this.#variables.length = outerVariables;
    return jump;
  }

  #range({ pipeline: { variables }, body, otherwise }: Control, value: Datum, dot: Datum): Jump {
    if (value.kind === "int" && variables.length > 1) fail("{{range}} over an integer takes one variable");
    const loopVariables = this.#variables.length;
    const [itemVariable, keyVariable] = variables.map((name) => this.#variable(name)).reverse();
    let isEmpty = true;
    for (const [key, item] of iterate(value)) {
      isEmpty = false;
      if (keyVariable) keyVariable.value = key;
      if (itemVariable) itemVariable.value = item;
      if (this.#run(body, item) === "break") break;
      this.#variables.length = loopVariables;
    }
    // In Go, a `break` in the `else` of an inner loop ends only that loop.
    return isEmpty && this.#run(otherwise, dot) === "continue" ? "continue" : undefined;
  }

  #variable(name: string): Variable {
    return this.#variables.findLast((variable) => variable.name === name) ?? fail(`${toText(name)} is not declared`);
  }

  #pipeline({ variables, assigns, commands }: Pipeline, dot: Datum): Datum {
    let piped: Datum | undefined;
    for (const command of commands) {
      const result = this.#command(command, dot, piped);
      piped = result === NIL ? NO_VALUE : result;
    }
    const value = piped ?? NO_VALUE;
    for (const name of variables) {
      if (assigns) this.#variable(name).value = value;
      else this.#variables.push({ name, value });
    }
    return value;
  }

  #command({ head, args }: Command, dot: Datum, piped: Datum | undefined): Datum {
    const { term, fields, offset } = head;
    this.#offset = offset;
    if (term.kind === "nil") fail("nil is not a command");
    if (term.kind === "function" && fields.length === 0) return this.#call(term.name, args, dot, piped);
    const hasArguments = args.length > 0 || piped !== undefined;
    if (!hasArguments) return this.#operand(head, dot);
    // Go does not look at the arguments of a field of nothing.
    const isOfNothing = fields.length > 0 && this.#operand({ ...head, fields: fields.slice(0, -1) }, dot) === NO_VALUE;
    return isOfNothing ? NO_VALUE : fail("only a function takes arguments");
  }

  #operand(operand: Operand, dot: Datum): Datum {
    const { fields, offset } = operand;
    this.#offset = offset;
    this.environment.budget.spend("steps", 1 + fields.length);
    let value = this.#term(operand, dot);
    this.#offset = offset;
    for (const name of fields) value = selectField(value, name, this.environment.embedded);
    return value;
  }

  #term({ term }: Operand, dot: Datum): Datum {
    switch (term.kind) {
      case "dot":
        return dot;
      case "nil":
        return NO_VALUE;
      case "constant":
        return term.value ?? fail("the number does not fit an integer");
      case "variable":
        return this.#variable(term.name).value;
      case "function":
        return this.#call(term.name, [], dot, undefined);
      case "group":
        return this.#pipeline(term.pipeline, dot);
    }
  }

  #call(name: string, operands: readonly Operand[], dot: Datum, piped: Datum | undefined): Datum {
    const { functions, budget } = this.environment;
    const callee = functions.get(name) ?? BUILTINS.get(name);
    const [least, most] = callee?.arity ?? [1, Infinity];
    const count = operands.length + (piped ? 1 : 0);
    if (count < least || count > most) {
      fail(`${name} is given ${count} argument(s), but takes ${least}${most > least ? " or more" : ""}`);
    }
    if (!callee) return this.#shortCircuit(name === "or", operands, dot, piped);

    const offset = this.#offset;
    const args = operands.map((operand) => this.#operand(operand, dot));
    if (piped) args.push(piped);
    this.#offset = offset;
    budget.spend("steps", 1);
    for (const arg of args) budget.spend("work", sizeOf(arg));
    try {
      const result = callee.call(args, budget);
      checkLimit("output", sizeOf(result));
      budget.spend("work", sizeOf(result));
      return result;
    } catch (error) {
      throw error instanceof TemplateError ? new TemplateError(error.kind, `in ${name}, ${error.message}`) : error;
    }
  }

  /** `and` and `or`: the first argument whose truth is `decisive`, or else the last. */
  #shortCircuit(decisive: boolean, operands: readonly Operand[], dot: Datum, piped: Datum | undefined): Datum {
    let value = NO_VALUE;
    for (const operand of operands) {
      value = this.#operand(operand, dot);
      if (isTrue(value) === decisive) return value;
    }
    return piped ?? value;
  }
}
