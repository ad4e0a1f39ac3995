import { formatPath } from "../go/value";
import { fatal, type IgnitionProblem } from "./problem";
import type { Level, List, Members, RuleContext, Struct } from "./table";

/** Runs a table's rules over a decoded value, and looks for repeated keys in its lists. */
export function validate(table: Struct, root: object, level: Level): IgnitionProblem[] {
  const problems: IgnitionProblem[] = [];
  const path: (string | number)[] = [];
  const context: RuleContext = {
    level,
    reject: (inner, message, fix, kind = "invalid") => problems.push(fatal(kind, [...path, ...inner], message, fix)),
  };

  function visitStruct({ fields, rule }: Struct, value: Members): void {
    rule?.(value as never, context);
    let keySpace: Set<string> | undefined;
    for (const [key, { shape }] of fields) {
      if (typeof shape === "string" || value[key] === undefined) continue;
      path.push(key);
      if (shape.kind === "struct") visitStruct(shape, value[key] as Members);
      else visitList(shape, value[key] as never[], shape.keySpace ? (keySpace ??= new Set()) : new Set());
      path.pop();
    }
  }

  function visitList({ of, keyOf }: List, entries: readonly never[], seen: Set<string>): void {
    entries.forEach((entry, index) => {
      path.push(index);
      const key = keyOf?.(entry);
      if (key !== undefined && seen.size === seen.add(key).size) {
        const message = `${formatPath(path)} is a duplicate${describe(entry)}`;
        context.reject([], message, "Keep only one of the two entries.", "duplicate");
      }
      if (typeof of === "object" && of.kind === "struct") visitStruct(of, entry);
      path.pop();
    });
  }

  visitStruct(table, root as Members);
  return problems;
}

/** Other keys, such as URLs and SSH keys, stay out of messages. */
function describe({ device, name, path }: Members): string {
  const key = name ?? device ?? path;
  return key ? `: ${JSON.stringify(key)} appears twice` : "";
}
