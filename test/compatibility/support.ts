// How an interface is written down, so that what is pinned and what exists can be compared as lists.
import { cpSync } from "node:fs";
import { join } from "node:path";

/** Each way to call the program, such as "lint --strict" or "lint --output=json". */
export function usagesOf(command, prefix = ""): string[] {
  const flags = command.options.flatMap(({ short, long, required, optional, argChoices }) =>
    [short, long].filter(Boolean).flatMap((name) => {
      const values = argChoices ?? [...(required || optional ? ["VALUE"] : []), ...(required ? [] : [""])];
      return values.map((value) => `${prefix}${name}${value && `=${value}`}`);
    }),
  );
  const operands = command.registeredArguments.flatMap(({ variadic, argChoices }, index) =>
    [...(argChoices ?? [""]), ...(variadic ? ["..."] : [])].map(
      (value) => `${prefix}$${index + 1}${value && `=${value}`}`,
    ),
  );
  const commands = command.commands.flatMap((one) => [
    ...one.aliases().map((alias) => `${prefix}${alias} is ${one.name()}`),
    ...usagesOf(one, `${prefix}${one.name()} `),
  ]);
  return [...flags, ...operands, ...commands];
}

/** What a caller must give to a command. */
export function demandsOf(command): string[] {
  return [
    ...command.options.filter(({ mandatory }) => mandatory).map(({ long }) => long),
    ...command.registeredArguments.flatMap(({ required }, index) => (required ? [`$${index + 1}`] : [])),
  ];
}

/** Each member with its type, such as ".pools[].name: string". */
export function membersOf(value: unknown, path = ""): string[] {
  if (value === undefined) return [];
  const type =
    value === null ? "null" : Array.isArray(value) ? "list" : Buffer.isBuffer(value) ? "buffer" : typeof value;
  const inner =
    type === "list"
      ? (value as unknown[]).flatMap((item) => membersOf(item, `${path}[]`))
      : type === "object"
        ? Object.entries(value as object).flatMap(([key, member]) => membersOf(member, `${path}.${key}`))
        : [];
  return [...new Set([`${path}: ${type}`, ...inner])].sort();
}

/** Fills the folder that the pinned command lines and calls run in. */
export function layOutInputs(root: string, folder: string) {
  const copies = {
    "test/fixtures/rendered-folder-1": "stored",
    "test/fixtures/release-folder-1": "release",
    "test/corpus/cases/none/install-config.yaml": "install-config.yaml",
    "test/corpus/tls/root-ca.crt": "ca.crt",
    "test/corpus/releases/4.19/image-references": "older-images",
    "test/compatibility/inputs": ".",
    "examples/drift/must-gather": "must-gather",
  };
  for (const [from, to] of Object.entries(copies)) cpSync(join(root, from), join(folder, to), { recursive: true });
}
