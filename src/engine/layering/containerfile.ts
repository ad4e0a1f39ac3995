// The Containerfiles of a pool: our stages, then the user's.
import { fill } from "../operator/handlebars";
import type { OsImages } from "../../model/images";
import { ANY_ARCHITECTURE, CONTEXT_FILES, type MachineOSConfig } from "../../model/layering";
import type { MachineConfigSpec } from "../../model/machine-config";
import type { Release } from "../../releases/release";

/** Every text here has been checked or is our own, so it can stand in a Containerfile unquoted. */
export interface Recipe {
  readonly pool: string;
  readonly renderedName: string;
  readonly images: OsImages;
  readonly spec: MachineConfigSpec;
  readonly preview: boolean;
  readonly release: Release;
}

export interface Containerfile {
  /** Go's name for it, or `NoArch`. */
  readonly architecture: string;
  readonly file: string;
  readonly text: string;
}

interface Kernel {
  /** A package that only this kernel has. */
  readonly marker: string | undefined;
  readonly packages: string;
}

function swapsKernel({ kernelType = "default" }: MachineConfigSpec, release: Release): boolean {
  return release.layering.buildsKernel && kernelType !== "default";
}

export function needsExtensionsImage(spec: MachineConfigSpec, release: Release): boolean {
  return Boolean(spec.extensions?.length) || swapsKernel(spec, release);
}

/** The kernel to install, and those that the base may have in its place. */
function kernelSwap({ spec, release }: Recipe): (Kernel & { others: Kernel[] }) | undefined {
  if (!swapsKernel(spec, release)) return undefined;
  const { [spec.kernelType ?? ""]: wanted = [], ...others } = release.layering.kernelPackages;
  const kernel = (packages: readonly string[]): Kernel => ({ marker: packages[0], packages: packages.join(" ") });
  return { ...kernel(wanted), others: Object.values(others).map(kernel) };
}

export function containerfiles(config: MachineOSConfig, recipe: Recipe): Containerfile[] {
  const { spec, release } = recipe;
  const packages = [...new Set(spec.extensions)].flatMap((name) => release.layering.extensionPackages[name] ?? []);
  const data = {
    ...recipe,
    files: CONTEXT_FILES,
    repository: needsExtensionsImage(spec, release) && "/etc/yum.repos.d/coreos-extensions.repo",
    packages: packages.join(" "),
    kernel: kernelSwap(recipe),
  };
  const entries = config.spec.containerFile?.length ? config.spec.containerFile : [{ content: "" }];
  return entries.map(({ containerfileArch = ANY_ARCHITECTURE, content }) => {
    const isForAny = containerfileArch === ANY_ARCHITECTURE;
    const architecture = isForAny ? ANY_ARCHITECTURE : containerfileArch.toLowerCase();
    const text = fill("layering/Containerfile", { ...data, content: content.replace(/\n$/, "") });
    return { architecture, file: isForAny ? "Containerfile" : `Containerfile.${architecture}`, text };
  });
}
