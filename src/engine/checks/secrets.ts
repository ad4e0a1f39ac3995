// Keeps the promise of the annotation mco-render/secret: a slip in it is reported, and no finding quotes what it marks.
import { once } from "../../formats/memo";
import { allCodes } from "../../model/diagnostics/codes";
import { nearest } from "../../model/diagnostics/wording";
import {
  covers,
  entriesOf,
  isMarked,
  markableIn,
  markOf,
  marksOfEntry,
  SECRET_ANNOTATION,
  type SecretMarks,
} from "../../model/secrets/marks";
import { MASK } from "../../model/secrets/shapes";
import type { CheckContext } from "./context";
import { type Problem, quotedPath } from "./node";

export function checkSecretAnnotations({ manifests, components, findings }: CheckContext): void {
  const names = once(() => components.flatMap(({ value }) => markableIn(value)));
  for (const { value, at } of manifests) {
    const warn = (section: string, key: string, cause: string, fix: string): void =>
      findings.warning("secret-annotation", at("metadata", section, key), `${cause}, so it hides nothing.`, fix);
    const { annotations, labels } = value.metadata ?? {};
    if (labels?.[SECRET_ANNOTATION] !== undefined) {
      warn("labels", SECRET_ANNOTATION, `${SECRET_ANNOTATION} is a label here`, "Move it to metadata.annotations.");
    }
    for (const key of Object.keys(annotations ?? {})) {
      if (key === SECRET_ANNOTATION || !/^mco.{1,12}secr/i.test(key)) continue;
      warn("annotations", key, `The annotation ${key} is not known`, `Did you mean ${SECRET_ANNOTATION}?`);
    }
    for (const entry of entriesOf(value)) {
      if (value.kind !== "MachineConfig") {
        const fix = "Put it on a MachineConfig of the same pool, with the paths to hide.";
        warn("annotations", SECRET_ANNOTATION, `${SECRET_ANNOTATION} is on a ${value.kind}`, fix);
      } else if (!marksOfEntry(entry, value).some((mark) => names().some((name) => covers(mark, markOf(name))))) {
        const meant = nearest(entry, names());
        const cause = `${JSON.stringify(entry)} in ${SECRET_ANNOTATION} names no file, unit or kernel argument`;
        warn("annotations", SECRET_ANNOTATION, cause, meant ? `Did you mean ${meant}?` : "Correct it, or remove it.");
      }
    }
  }
}

/** A problem as it may be shown. Of one in marked contents, only its kind and its place are told. */
export function withoutMarked(problem: Problem, marks: SecretMarks): Problem {
  const path = quotedPath(problem);
  if (path !== undefined && isMarked(path, marks)) {
    const { severity = "warning", code, location } = problem;
    const message = `${path} is marked secret, so the details are hidden. ${allCodes()[code]}`;
    return { severity, code, location, message, fix: `To see them, lint a copy without ${SECRET_ANNOTATION}.` };
  }
  const masked = (text: string): string =>
    text.replace(/(?<![\w.-])([\w.-]+=)(?:"[^"]*"|\S+)/g, (argument, name: string) =>
      marks.includes(name) ? name + MASK : argument,
    );
  return marks.length > 0 ? { ...problem, message: masked(problem.message), fix: masked(problem.fix) } : problem;
}
