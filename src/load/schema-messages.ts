// Puts ajv's errors in words. The offending value is never quoted: it may be a secret.
import type { ErrorObject } from "ajv";
import type { Diagnostic } from "../model/diagnostics/findings";
import { nearest } from "../model/diagnostics/nearest";
import { formatPath, type Path } from "../formats/go/value";

type Description = Pick<Diagnostic, "code" | "message" | "fix">;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  bigint: "a very large number",
  boolean: "true or false",
  integer: "a whole number",
  null: "empty",
  number: "a number",
  object: "a mapping",
  string: "text",
};

function wrongType(subject: string, wanted: readonly string[], data: unknown): Description {
  const found = Array.isArray(data) ? "array" : data === null ? "null" : typeof data;
  const names = wanted.map((type) => TYPE_NAMES[type]).join(" or ");
  const isScalar = typeof data !== "object";
  let fix = `Write ${names} here, and check the indentation.`;
  if (wanted.includes("string") && isScalar) fix = "Put the value in quotes.";
  else if (found === "bigint" && wanted.includes("integer")) fix = "Write a smaller number.";
  else if (wanted.includes("array")) fix = 'Start each item on a line of its own, with "- ".';
  else if (found === "string" && !wanted.includes("object")) fix = `Write ${names}, without quotes.`;
  const foundName = found === "boolean" ? "a boolean" : TYPE_NAMES[found];
  return { code: "wrong-type", message: `${subject} must be ${names}, but is ${foundName}.`, fix };
}

function notAllowed(subject: string, allowed: readonly unknown[], data: unknown): Description {
  const choices = allowed.filter((value) => value !== "").map(String);
  const meant = typeof data === "string" ? nearest(data, choices) : undefined;
  return {
    code: "invalid-value",
    message: `${subject} must be ${choices.length > 1 ? "one of " : ""}${choices.join(", ")}.`,
    fix: meant ? `Did you mean ${meant}?` : "Use one of those values.",
  };
}

export function describeViolation(error: ErrorObject, path: Path): Description {
  const subject = formatPath(path) || "The document";
  const description = error.parentSchema?.description as string | undefined;
  switch (error.keyword) {
    case "type":
      return wrongType(subject, [error.params.type as string | string[]].flat(), error.data);
    case "enum":
      return notAllowed(subject, error.params.allowedValues as unknown[], error.data);
    case "const":
      return notAllowed(subject, [error.params.allowedValue], error.data);
    case "required": {
      const key = String(error.params.missingProperty);
      return { code: "missing-field", message: `${formatPath([...path, key])} is missing.`, fix: `Add ${key} here.` };
    }
    default: {
      const cause = /^(pattern|anyOf|oneOf)$/.test(error.keyword) ? "does not have the right form" : error.message;
      return { code: "invalid-value", message: `${subject} ${cause}.`, fix: description ?? "Correct the value." };
    }
  }
}
