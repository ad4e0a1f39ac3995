// How `images` reads on a terminal.
import { type Paint, printable, printableText } from "../model/diagnostics/wording";
import type { Value } from "../formats/go/value";
import { toYaml } from "../formats/go/yaml/write";
import type { ImageChange, ReleaseImages } from "../views/images";

const DISTRIBUTIONS = { rhcos: "RHEL CoreOS", scos: "CentOS Stream CoreOS", fcos: "Fedora CoreOS" };
const FORMATS = { bootable: "a bootable container", wrapper: "a wrapper around an ostree commit" };

interface Upgrade {
  readonly from: ReleaseImages;
  readonly to: ReleaseImages;
  readonly changes: readonly ImageChange[];
}

function osText({ os, inspection }: ReleaseImages): string {
  const kind = `${DISTRIBUTIONS[os.distribution]}, as ${FORMATS[os.format]}`;
  if (!inspection) return kind;
  const stream = inspection.stream === null ? "no stream" : `stream ${printable(inspection.stream)}`;
  return `${kind}; the registry says: ${inspection.bootable ? "bootable" : "not bootable"}, ${stream}`;
}

export function releaseText(release: ReleaseImages, paint: Paint): string {
  const { version, commit, images, osImageConfig } = release;
  const roleWidth = Math.max(...images.map(({ role }) => role.length));
  const tagWidth = Math.max(...images.map(({ tag }) => tag.length));
  const row = (role: string, tag: string, image: string): string =>
    `${role.padEnd(roleWidth)}  ${tag.padEnd(tagWidth)}  ${image}`;
  return [
    `Release:   ${printable(version)}`,
    `Operator:  ${commit ? `commit ${printable(commit)}` : "commit not given"}`,
    `OS image:  ${osText(release)}`,
    "",
    paint("bold", row("ROLE", "TAG", "IMAGE")),
    ...images.map(({ role, tag, image, neededBy }) =>
      row(role, tag, image === null ? paint("yellow", `missing; needed by ${neededBy}`) : printable(image)),
    ),
    "",
    printableText(toYaml(osImageConfig as unknown as Value)),
  ].join("\n");
}

export function upgradeText({ from, to, changes }: Upgrade, paint: Paint): string {
  const side = (sign: string, style: "red" | "green", one: ImageChange["from"]): string[] =>
    one ? [paint(style, printable(`  ${sign} ${one.tag}  ${one.image}`))] : [];
  const [before, after] = [osText(from), osText(to)];
  const count = changes.length === 1 ? "1 image changes" : `${changes.length || "No"} images change`;
  const reboot = changes.some(({ role }) => role === "os") ? " Each node reboots into the new OS image." : "";
  return [
    printable(`Release:   ${from.version} -> ${to.version}`),
    `OS image:  ${before === after ? before : `${before} -> ${after}`}`,
    "",
    ...changes.flatMap((change) => [
      paint("bold", change.role),
      ...side("-", "red", change.from),
      ...side("+", "green", change.to),
    ]),
    ...(changes.length > 0 ? [""] : []),
    `${count}.${reboot}\n`,
  ].join("\n");
}
