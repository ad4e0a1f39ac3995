// The operator's version is set by a linker flag, and Go records those flags in the binary's build information.

const LINKER_FLAGS = "build\t-ldflags=";

export interface OperatorBuild {
  readonly version?: string;
  readonly commit?: string;
}

/** Empty for a binary that was built with `-trimpath`, or without the flags. */
export function operatorBuildOf(binary: Buffer): OperatorBuild {
  for (let at = binary.indexOf(LINKER_FLAGS); at >= 0; at = binary.indexOf(LINKER_FLAGS, at + 1)) {
    const flags = binary.toString("utf8", at, binary.indexOf("\n", at));
    const version = valueOf("Raw", flags);
    if (version) return { version, commit: valueOf("Hash", flags) };
  }
  return {};
}

/** The linker takes the last `-X` for a variable. */
function valueOf(variable: string, flags: string): string | undefined {
  const setting = new RegExp(String.raw`/machine-config-operator/pkg/version\.${variable}=([^\s'"\\]*)`, "g");
  return [...flags.matchAll(setting)].at(-1)?.[1] || undefined;
}
