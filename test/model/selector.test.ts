import { expect, test } from "vitest";
import { isEmptySelector, selectorProblem, selects } from "../../src/model/object";

const expression = (operator, values?, key = "role") => ({ matchExpressions: [{ key, operator, values }] });

test.each([
  [undefined, false, false],
  [{}, true, true],
  [{ matchLabels: { role: "worker" } }, true, false],
  [expression("In", ["infra", "worker"]), true, false],
  [expression("NotIn", ["worker"]), false, true],
  [expression("Exists"), true, false],
  [expression("DoesNotExist"), false, true],
  [expression("Exists", undefined, "constructor"), false, false],
])("%j selects a worker: %s; and what has no labels: %s", (selector, worker, unlabelled) => {
  expect([selects(selector, { role: "worker" }), selects(selector, undefined)]).toEqual([worker, unlabelled]);
  expect(selectorProblem(selector)).toBeUndefined();
});

test("only a selector without conditions is empty", () => {
  expect([{ matchLabels: {} }, undefined, expression("Exists")].map(isEmptySelector)).toEqual([true, false, false]);
});

test.each([
  [expression("in", ["a"]), ["matchExpressions", 0, "operator"]],
  [expression("In"), ["matchExpressions", 0, "values"]],
  [expression("Exists", ["a"]), ["matchExpressions", 0, "values"]],
  [expression("In", ["a", "b c"]), ["matchExpressions", 0, "values", 1]],
  [{ matchLabels: { "a/b/c": "" } }, ["matchLabels", "a/b/c"]],
  [{ matchLabels: { a: "x".repeat(64) } }, ["matchLabels", "a"]],
])("%j is invalid", (selector, path) => expect(selectorProblem(selector)?.path).toEqual(path));
