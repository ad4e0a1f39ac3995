import { type ByteString, toText } from "./byte-string";
import { boolDatum, type Datum } from "./datum";
import { checkLimit, syntaxError } from "./error";
import { characterLiteral, lex, numberLiteral, stringLiteral, type Token, type TokenKind } from "./lexer";

// A parsed template. Offsets are in bytes.

export interface Template {
  readonly body: Body;
  /** What `define` and `block` made, by name. */
  readonly definitions: ReadonlyMap<ByteString, Body>;
  /** Each function that is named anywhere, and where it first is. */
  readonly functions: ReadonlyMap<string, number>;
}

export type Body = readonly Statement[];

export type Statement = { readonly offset: number } & (
  | { readonly kind: "text"; readonly text: ByteString }
  | { readonly kind: "action"; readonly pipeline: Pipeline }
  | { readonly kind: "template"; readonly name: ByteString; readonly pipeline?: Pipeline }
  | { readonly kind: "break" | "continue" }
  | Control
);

export interface Control {
  readonly kind: "if" | "with" | "range";
  readonly pipeline: Pipeline;
  readonly body: Body;
  readonly otherwise: Body;
}

export interface Pipeline {
  /** The variables before `:=` or `=`. */
  readonly variables: readonly string[];
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

export interface Command {
  readonly head: Operand;
  readonly args: readonly Operand[];
}

export type Term =
  | { readonly kind: "dot" | "nil" }
  | { readonly kind: "constant"; readonly value: Datum | undefined }
  | { readonly kind: "variable" | "function"; readonly name: string }
  | { readonly kind: "group"; readonly pipeline: Pipeline };

/** A term and the fields that follow it. `.a.b` is the dot with two fields. */
export interface Operand {
  readonly term: Term;
  readonly fields: readonly string[];
  readonly offset: number;
}

const KEYWORDS = new Set(["block", "break", "continue", "define", "else", "end", "if", "range", "template", "with"]);

/** Parses a Go `text/template`. Whether its functions exist is checked when it is filled. */
export function parseTemplate(source: ByteString): Template {
  checkLimit("size", source.length);
  return new Parser(lex(source), source.length).template();
}

/** Whether there is nothing but what Go's `unicode.IsSpace` accepts. */
export function isBlank(text: ByteString): boolean {
  return !/[!-~]/.test(text) && /^\p{White_Space}*$/u.test(toText(text));
}

function isEmpty(body: Body): boolean {
  return body.every((statement) => statement.kind === "text" && isBlank(statement.text));
}

function unexpected({ kind, text, offset }: Token): never {
  const isShown = kind !== "string" && kind !== "end of file";
  return syntaxError(`unexpected ${isShown ? `"${toText(text)}"` : kind}`, offset);
}

class Parser {
  readonly #tokens: readonly Token[];
  readonly #end: Token;
  readonly #definitions = new Map<ByteString, Body>();
  readonly #functions = new Map<string, number>();
  #position = 0;
  #depth = 0;
  #variables = ["$"];
  #inRange = false;

  constructor(tokens: readonly Token[], length: number) {
    this.#tokens = tokens;
    this.#end = { kind: "end of file", text: "", offset: length, spaced: false };
  }

  template(): Template {
    const body = this.#body();
    if (this.#peek() !== this.#end) unexpected(this.#peek(1));
    return { body, definitions: this.#definitions, functions: this.#functions };
  }

  #peek(ahead = 0): Token {
    return this.#tokens[this.#position + ahead] ?? this.#end;
  }

  #next(): Token {
    return this.#tokens[this.#position++] ?? this.#end;
  }

  #accept(kind: TokenKind): boolean {
    if (this.#peek().kind !== kind) return false;
    this.#position++;
    return true;
  }

  #expect(kind: TokenKind): Token {
    return this.#peek().kind === kind ? this.#next() : unexpected(this.#peek());
  }

  /** Whether the next action starts with this keyword. */
  #sees(keyword: string): boolean {
    return this.#peek().kind === "{{" && this.#peek(1).text === keyword;
  }

  #acceptAction(keyword: string): boolean {
    if (!this.#sees(keyword)) return false;
    this.#position += 2;
    return true;
  }

  #expectEnd(opener: Token): void {
    if (this.#peek() === this.#end) syntaxError(`this {{${opener.text}}} has no {{end}}`, opener.offset);
    if (!this.#acceptAction("end")) unexpected(this.#peek(1));
    this.#expect("}}");
  }

  #nested<T>(parse: () => T): T {
    checkLimit("nesting", ++this.#depth, this.#peek().offset);
    const result = parse();
    this.#depth--;
    return result;
  }

  /** Statements up to the next `else` or `end`. */
  #body(): Body {
    const body: Statement[] = [];
    while (this.#peek() !== this.#end && !this.#sees("end") && !this.#sees("else")) {
      if (this.#depth === 0 && this.#sees("define")) {
        this.#next();
        const [keyword, name] = [this.#next(), this.#expect("string")];
        this.#expect("}}");
        this.#define(keyword, stringLiteral(name));
      } else {
        const { kind, text, offset } = this.#next();
        body.push(kind === "text" ? { kind, text, offset } : this.#action());
      }
    }
    return body;
  }

  #action(): Statement {
    const { text: kind, offset } = this.#peek();
    switch (kind) {
      case "if":
      case "with":
      case "range":
        return this.#nested(() => this.#control(kind));
      case "template":
      case "block":
        return this.#invocation();
      case "break":
      case "continue":
        if (!this.#inRange) syntaxError(`{{${kind}}} is outside a {{range}}`, offset);
        this.#next();
        this.#expect("}}");
        return { kind, offset };
      default:
        return { kind: "action", pipeline: this.#pipeline("}}"), offset };
    }
  }

  #control(kind: Control["kind"]): Statement {
    const keyword = this.#next();
    const [outerVariables, wasInRange] = [this.#variables.length, this.#inRange];
    const pipeline = this.#pipeline("}}", kind === "range" ? 2 : 1);
    this.#inRange ||= kind === "range";
    const body = this.#body();
    this.#inRange = wasInRange;
    const otherwise = this.#otherwise(kind, keyword);
    this.#variables.length = outerVariables;
    return { kind, pipeline, body, otherwise, offset: keyword.offset };
  }

  /** What follows a control's body, through its `end`. `else if` and `else with` share that `end`. */
  #otherwise(kind: Control["kind"], keyword: Token): Body {
    let body: Body = [];
    if (this.#acceptAction("else")) {
      if (kind !== "range" && this.#peek().text === kind) return [this.#action()];
      this.#expect("}}");
      body = this.#body();
    }
    this.#expectEnd(keyword);
    return body;
  }

  #invocation(): Statement {
    const keyword = this.#next();
    const name = stringLiteral(this.#expect("string"));
    const isBlock = keyword.text === "block";
    const pipeline = !isBlock && this.#accept("}}") ? undefined : this.#pipeline("}}");
    if (isBlock) this.#define(keyword, name);
    return { kind: "template", name, pipeline, offset: keyword.offset };
  }

  #define(keyword: Token, name: ByteString): void {
    const outer = [this.#variables, this.#inRange] as const;
    [this.#variables, this.#inRange] = [["$"], false];
    const body = this.#nested(() => this.#body());
    [this.#variables, this.#inRange] = outer;
    this.#expectEnd(keyword);

    const earlier = this.#definitions.get(name);
    if (!earlier || isEmpty(earlier)) this.#definitions.set(name, body);
    else if (!isEmpty(body)) syntaxError(`the template "${toText(name)}" is defined twice`, keyword.offset);
  }

  #pipeline(closer: "}}" | ")", mostVariables = 1): Pipeline {
    const variables: string[] = [];
    let assigns = false;
    while (this.#peek().kind === "variable" && [":=", "=", ","].includes(this.#peek(1).kind)) {
      const [{ text: name, offset }, { kind: mark }] = [this.#next(), this.#next()];
      variables.push(name);
      checkLimit("variables", this.#variables.push(name), offset);
      assigns = mark === "=";
      if (mark !== ",") break;
      if (variables.length >= mostVariables) syntaxError("too many variables are declared", offset);
      if (this.#peek().kind !== "variable") unexpected(this.#peek());
    }
    const commands = [this.#command()];
    while (this.#accept("|") && this.#peek().kind !== closer) {
      const command = this.#command();
      const { term, fields, offset } = command.head;
      const isPlainValue = term.kind === "constant" || term.kind === "nil" || (term.kind === "dot" && !fields.length);
      if (isPlainValue) syntaxError('a function must follow "|"', offset);
      commands.push(command);
    }
    this.#expect(closer);
    return { variables, assigns, commands };
  }

  #command(): Command {
    const head = this.#operand();
    const args: Operand[] = [];
    while (!["|", ")", "}}"].includes(this.#peek().kind)) {
      if (!this.#peek().spaced) unexpected(this.#peek());
      args.push(this.#operand());
    }
    return { head, args };
  }

  #operand(): Operand {
    const token = this.#next();
    const term = this.#term(token);
    const fields = token.kind === "field" && token.text !== "." ? [token.text.slice(1)] : [];
    const takesFields = term.kind !== "constant" && term.kind !== "nil" && token.text !== ".";
    while (takesFields && this.#peek().kind === "field" && !this.#peek().spaced && this.#peek().text !== ".") {
      fields.push(this.#next().text.slice(1));
    }
    return { term, fields, offset: token.offset };
  }

  #term(token: Token): Term {
    const { kind, text, offset } = token;
    switch (kind) {
      case "field":
        return { kind: "dot" };
      case "variable":
        if (!this.#variables.includes(text)) syntaxError(`the variable ${toText(text)} is not declared`, offset);
        return { kind, name: text };
      case "number":
        return { kind: "constant", value: numberLiteral(token) };
      case "character":
        return { kind: "constant", value: characterLiteral(token) };
      case "string":
        return { kind: "constant", value: { kind, value: stringLiteral(token) } };
      case "(":
        return { kind: "group", pipeline: this.#nested(() => this.#pipeline(")")) };
      case "word":
        if (text === "nil") return { kind: "nil" };
        if (text === "true" || text === "false") return { kind: "constant", value: boolDatum(text === "true") };
        if (KEYWORDS.has(text)) unexpected(token);
        if (!this.#functions.has(text)) this.#functions.set(text, offset);
        return { kind: "function", name: text };
      default:
        return unexpected(token);
    }
  }
}
