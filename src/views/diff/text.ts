import { counted, type Paint } from "../../model/diagnostics/wording";
import type { Action, Change, DiffResult, PoolDiff } from "./result";
import { actionWords, leadOf, namesOf, scopeLines } from "./words";
import { inertLine, paintDiff } from "../text";

export const STYLE_OF = {
  none: "green",
  reload: "green",
  restart: "yellow",
  drain: "yellow",
  reboot: "red",
  irreconcilable: "red",
} as const satisfies Record<Action, string>;

function changeText(change: Change, paint: Paint): string {
  const { name, action, reason, details, likelyInput, diff = "" } = change;
  const lines = [
    paint("bold", `${leadOf(change)} ${inertLine(name)}`),
    `  action: ${paint(STYLE_OF[action], inertLine(actionWords(change)))} (${inertLine(reason)})`,
    ...details.map((detail) => `  ${inertLine(detail)}`),
    ...(likelyInput ? [`  likely input: ${likelyInput}`] : []),
  ];
  return `${lines.join("\n")}\n${paintDiff(diff, paint)}`;
}

export function poolText(pool: PoolDiff, paint: Paint): string[] {
  const heading = [`Pool ${pool.name}`, namesOf(pool).join(" -> ")].filter(Boolean).join(": ");
  return [
    `${paint("cyan", `=== ${inertLine(heading)}`)}\n`,
    ...pool.changes.map((change) => changeText(change, paint)),
  ];
}

function verdictsText({ pools, release }: DiffResult, paint: Paint): string {
  const width = Math.max(...pools.map(({ name }) => name.length));
  const lines = pools.flatMap((pool) => {
    const verdict = paint(STYLE_OF[pool.action], inertLine(actionWords(pool)));
    const line = `  ${inertLine(pool.name.padEnd(width))}  ${verdict} (${counted(pool.changes.length, "change")})`;
    return [line, ...pool.notes.map((note) => `    ${inertLine(note)}`)];
  });
  return `${paint("bold", `What nodes of ${release} would do:`)}\n${lines.join("\n")}\n`;
}

export function diffText(result: DiffResult, paint: Paint): string {
  const scope = scopeLines(result, inertLine);
  if (!result.differs) return scope.join("");
  const changed = result.pools.filter(({ changes }) => changes.length > 0);
  return [...changed.flatMap((pool) => poolText(pool, paint)), verdictsText(result, paint), ...scope].join("\n");
}
