// policy.json, as containers/image's signature package reads it. It refuses any key that it does not know.
import { formatPath, isList, isMapping, type Path, textAt, type Value, valueAt } from "../../../formats/go/value";
import { nearest } from "../../../model/diagnostics/wording";
import { hasOwnImage } from "../daemon/os";
import type { NodeView } from "../node";
import { type FileFault, lineAt, oneOf, parsed, type Reader, words } from "./reader";

/** An object's keys. It needs exactly one key of each group in `needs`, and may have those in `may`. */
interface Shape {
  readonly needs?: readonly string[];
  readonly may?: string;
}

const REQUIREMENTS: Readonly<Record<string, Shape>> = {
  insecureAcceptAnything: {},
  reject: {},
  signedBy: { needs: ["keyType", "keyPath keyPaths keyData"], may: "signedIdentity" },
  sigstoreSigned: {
    needs: ["keyPath keyPaths keyData keyDatas fulcio pki"],
    may: "signedIdentity rekorPublicKeyPath rekorPublicKeyPaths rekorPublicKeyData rekorPublicKeyDatas",
  },
  signedBaseLayer: { needs: ["baseLayerIdentity"] },
};
const IDENTITIES: Readonly<Record<string, Shape>> = {
  matchExact: {},
  matchRepoDigestOrExact: {},
  matchRepository: {},
  exactReference: { needs: ["dockerReference"] },
  exactRepository: { needs: ["dockerRepository"] },
  remapIdentity: { needs: ["prefix", "signedPrefix"] },
};
const FULCIO: Shape = { needs: ["caPath caData", "oidcIssuer", "subjectEmail"] };
const KEY_TYPES = words("GPGKeys signedByGPGKeys X509Certificates signedByX509CAs");
/** Each transport's Name method. Any other name is taken, and never looked up. */
const TRANSPORTS = words(
  "docker atomic containers-storage dir docker-archive docker-daemon oci oci-archive ostree sif tarball",
);
/** Where the OS has keys of its own. */
const OS_KEYS = /^\/(?:etc\/pki\/(?:rpm-gpg|sigstore)|usr)\//;

type Placed = FileFault & { readonly path: Path };

function fault(path: Path, cause: string, fix: string): Placed {
  return { path, cause: `${formatPath(path) || "the policy"} ${cause}`, fix };
}

function* checkShape(value: Value | undefined, path: Path, { needs = [], may = "" }: Shape): Iterable<Placed> {
  if (!isMapping(value)) return yield fault(path, "is not an object", "Write it in braces.");
  const known = words(`${needs.join(" ")} ${may}`);
  for (const key of Object.keys(value).filter((given) => !known.includes(given))) {
    const meant = nearest(key, known);
    yield fault([...path, key], "is not known", meant ? `Did you mean ${meant}?` : "Remove it.");
  }
  for (const group of needs.map(words)) {
    if (group.filter((key) => key in value).length === 1) continue;
    const [cause, fix] = group[1]
      ? [`needs exactly one of ${oneOf(group)}`, "Give one."]
      : [`has no ${group}`, "Add it."];
    yield fault(path, cause, fix);
  }
}

function* checkTyped(value: Value | undefined, path: Path, shapes: typeof REQUIREMENTS): Iterable<Placed> {
  const type = textAt(value, "type") ?? "";
  const shape = Object.hasOwn(shapes, type) ? shapes[type] : undefined;
  if (shape) yield* checkShape(value, path, { ...shape, may: `type ${shape.may ?? ""}` });
  else yield fault(path, "has no valid type", `Write ${oneOf(Object.keys(shapes))}.`);
}

function* checkRequirement(value: Value, path: Path, node: NodeView): Iterable<Placed> {
  yield* checkTyped(value, path, REQUIREMENTS);
  if (!isMapping(value)) return;
  const { signedIdentity, fulcio, keyType, keyPath, keyPaths, keyData } = value;
  if (signedIdentity) yield* checkTyped(signedIdentity, [...path, "signedIdentity"], IDENTITIES);
  if (fulcio) yield* checkShape(fulcio, [...path, "fulcio"], FULCIO);
  if (fulcio && !Object.keys(value).some((key) => key.startsWith("rekor"))) {
    yield fault(path, "has fulcio but no Rekor key", "Add rekorPublicKeyPath or rekorPublicKeyData.");
  }
  if (keyType !== undefined && !KEY_TYPES.includes(String(keyType))) {
    yield fault([...path, "keyType"], "is not valid", "Write GPGKeys.");
  }
  if (typeof keyData === "string" && /[^\w+/=\r\n]/.test(keyData)) {
    yield fault([...path, "keyData"], "is not base64", "Give the output of `base64 -w0 KEY`.");
  }
  if (isList(keyPath) || typeof keyPaths === "string") {
    yield fault(path, "mixes up keyPath and keyPaths", "Give keyPath one path, or keyPaths a list.");
  } else if (typeof keyPath === "string" && !node.files.has(keyPath) && !OS_KEYS.test(keyPath) && !hasOwnImage(node)) {
    const absent = fault([...path, "keyPath"], "is no file of this config", "Add the key as a file, or use keyData.");
    yield { ...absent, loss: "Signed images may be refused", isNote: true };
  }
}

function* checkRequirements(list: Value | undefined, path: Path, node: NodeView): Iterable<Placed> {
  if (!isList(list) || list.length === 0) {
    return yield fault(path, "is not a list of requirements", 'Write one such as [{"type": "reject"}].');
  }
  for (const [index, value] of list.entries()) yield* checkRequirement(value, [...path, index], node);
}

function* checkPolicy(policy: Value, node: NodeView): Iterable<Placed> {
  yield* checkShape(policy, [], { needs: ["default"], may: "transports" });
  if (!isMapping(policy)) return;
  if ("default" in policy) yield* checkRequirements(policy.default, ["default"], node);
  for (const [name, scopes] of Object.entries(isMapping(policy.transports) ? policy.transports : {})) {
    const path = ["transports", name];
    if (!isMapping(scopes)) {
      if (scopes !== null) yield fault(path, "is not an object", "Give it a key for each registry.");
      continue;
    }
    if (!TRANSPORTS.includes(name)) {
      yield {
        ...fault(path, "is no transport", "Put registries under transports.docker."),
        loss: "A rule has no effect",
      };
    }
    for (const [scope, list] of Object.entries(scopes)) {
      yield* checkRequirements(list, [...path, scope], node);
      if (name !== "docker" || !/^\w+:\/\/|\/\*?$/.test(scope)) continue;
      const fix = "Write only the host and path, without https:// or a closing / or /*.";
      yield { ...fault([...path, scope], "matches no image", fix), loss: "A rule has no effect" };
    }
  }
}

/** requirementsForImageRef judges an image by its own name, also where it comes from a mirror. */
function rejectsRelease(policy: Value): boolean {
  const scopes = valueAt(policy, "transports", "docker");
  const named = Object.keys(isMapping(scopes) ? scopes : {});
  return (
    textAt(policy, "default", 0, "type") === "reject" && !named.some((scope) => /^$|^quay\.io|^\*\.io$/.test(scope))
  );
}

export const IMAGE_POLICY: Reader = {
  paths: /^\/etc\/(?:containers\/policy|crio\/policies\/[^/]+)\.json$/,
  effect: "The node cannot pull images",
  *read(text, file, node) {
    const document = yield* parsed(text, "JSON");
    if (!document) return;
    for (const { path, offset } of document.duplicates) {
      yield { ...fault(path, "is given twice", "Join the two."), line: lineAt(text, offset) };
    }
    for (const found of checkPolicy(document.value, node)) {
      yield { ...found, line: lineAt(text, document.offsetOf(found.path, "key")) };
    }
    if (file.value.path.startsWith("/etc/containers/") && rejectsRelease(document.value)) {
      const [loss, cause] = ["The node may not get the release's images", "the default rejects quay.io"];
      yield { loss, cause, fix: "Allow quay.io/openshift-release-dev under transports.docker.", isNote: true };
    }
  },
};
