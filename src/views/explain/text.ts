import { formatLocation } from "../../model/diagnostics/location";
import type { Paint } from "../../model/diagnostics/wording";
import type { Explanation, PoolExplanation, Writer } from "./writers";
import { inertLine } from "../text";

const STYLE_OF = { wins: "green", contributes: "cyan", overridden: "yellow" } as const;
const STATUS_WIDTH = "contributes".length;

function writerLines(
  { machineConfig, producer, source, status, kept, overridden, order }: Writer,
  paint: Paint,
): string[] {
  const maker = producer.detail ? `${producer.kind}: ${producer.detail}` : producer.kind;
  const facts = [
    `from ${formatLocation({ file: source.file, line: source.line })} (${maker})`,
    ...(kept.length > 0 ? [`sets ${kept.join(", ")}`] : []),
    ...(overridden.length > 0 ? [`loses ${overridden.join(", ")}`] : []),
    ...(order ? [`order: ${order}`] : []),
  ];
  return [
    `${paint(STYLE_OF[status], status.padEnd(STATUS_WIDTH))}  ${paint("bold", inertLine(machineConfig))}`,
    ...facts.map((fact) => `${"".padEnd(STATUS_WIDTH)}  ${inertLine(fact)}`),
  ];
}

function poolText({ writers, notes }: PoolExplanation, kind: Explanation["kind"], paint: Paint): string {
  const parts = [writers.flatMap((writer) => writerLines(writer, paint)), notes.map(inertLine)];
  // Of a node, the reason comes before those who write what it names.
  const lines = (kind === "node" ? parts.reverse() : parts).flat();
  return lines.map((line) => `  ${line}\n`).join("");
}

export function explanationText({ subject, kind, source, pools }: Explanation, paint: Paint): string {
  const name = inertLine(subject);
  const blocks = pools.map((pool) => {
    const heading = source ? `Pool ${pool.name}` : `${name} in the pool ${pool.name}`;
    return `${paint("bold", inertLine(heading))}\n${poolText(pool, kind, paint)}`;
  });
  if (!source) return blocks.join("\n");
  const reach = pools.length > 0 ? pools.map((pool) => pool.name).join(", ") : "no pool";
  const place = inertLine(formatLocation({ file: source.file, line: source.line }));
  return [`${name}, from ${place}, reaches ${reach}.\n`, ...blocks].join("\n");
}
