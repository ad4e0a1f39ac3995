// What Ignition refuses in systemd units.
import type { RuleContext } from "../table";
import type { Dropin, Unit } from "../types";
import { unitSyntaxProblem } from "../../systemd/unit-syntax";

export const UNIT_NAME = /\.(service|socket|device|mount|automount|swap|target|path|timer|snapshot|slice|scope)$/;

export function checkUnit({ name = "", contents }: Partial<Unit>, context: RuleContext): void {
  if (!UNIT_NAME.test(name)) {
    const fix = "End it with the unit's type, such as .service, .mount or .timer.";
    context.reject(["name"], `${JSON.stringify(name)} is not a unit name`, fix);
  }
  checkContents(name, contents, context);
}

export function checkDropin({ name = "", contents }: Partial<Dropin>, context: RuleContext): void {
  if (!name.endsWith(".conf")) {
    context.reject(["name"], `${JSON.stringify(name)} is not a drop-in name`, "End it with .conf.");
  }
  checkContents(name, contents, context);
}

function checkContents(name: string, contents: string | undefined, { reject }: RuleContext): void {
  const problem = contents ? unitSyntaxProblem(contents) : undefined;
  if (problem) reject(["contents"], `line ${problem.line} of ${JSON.stringify(name)} ${problem.cause}`, problem.fix);
}
