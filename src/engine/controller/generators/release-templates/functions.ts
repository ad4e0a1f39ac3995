// The functions that the operator adds to Go's own.
import { type ByteString, toByteString, toText } from "../../../../formats/go/template/byte-string";
import { type Datum, stringDatum } from "../../../../formats/go/template/datum";
import { checkLimit, fail } from "../../../../formats/go/template/error";
import { format } from "../../../../formats/go/template/format";
import {
  anyParameter,
  fixed,
  intParameter,
  stringParameter,
  stringsParameter,
  structParameter,
  type TemplateFunction,
} from "../../../../formats/go/template/builtins";
import type { StructType } from "../../../../formats/go/types";
import { parseUrl, type Url } from "../../../../formats/go/net";
import type { TemplateContext } from "../context";
import { platformFunctions } from "./platform-functions";

function toString(datum: Datum): Datum {
  return stringDatum(datum.kind === "bytes" ? datum.value : format(datum));
}

function join(parts: readonly ByteString[], separator: ByteString): Datum {
  checkLimit("output", (parts.length - 1) * separator.length);
  return stringDatum(parts.join(separator));
}

function indent(spaces: number, text: ByteString): Datum {
  if (spaces < 0) fail("the number of spaces is negative");
  const lines = text.split("\n");
  checkLimit("output", spaces * lines.length);
  const margin = " ".repeat(spaces);
  return stringDatum(margin + lines.join(`\n${margin}`));
}

/** Leaves an action for a later pass to fill. */
function skip(key: ByteString): Datum {
  return /^[_a-z]\w*$/.test(key) ? stringDatum(`{{.${key}}}`) : fail("the key must be a word with no capital in front");
}

function urlOf(text: ByteString): Url {
  return parseUrl(toText(text)) ?? fail("the argument is not a URL");
}

function urlHost(text: ByteString): Datum {
  return stringDatum(toByteString(urlOf(text).hostname));
}

function urlPort(text: ByteString): Datum {
  const { port, scheme } = urlOf(text);
  if (port) return stringDatum(port);
  if (scheme !== "https" && scheme !== "http") fail("the URL has no port, and is neither HTTP nor HTTPS");
  return stringDatum(scheme === "https" ? "443" : "80");
}

export function templateFunctions(
  { controllerConfig, release }: TemplateContext,
  dataType: StructType,
): ReadonlyMap<string, TemplateFunction> {
  const functions = new Map([
    ["toString", fixed([anyParameter], toString)],
    ["indent", fixed([intParameter, stringParameter], indent)],
    ["join", fixed([stringsParameter, stringParameter], join)],
    ["skip", fixed([stringParameter], skip)],
    ["urlHost", fixed([stringParameter], urlHost)],
    ["urlPort", fixed([stringParameter], urlPort)],
  ]);
  const dot = structParameter(dataType, "the outermost dot, $");
  for (const [name, answer] of Object.entries(platformFunctions(controllerConfig.spec.infra, release))) {
    functions.set(name, fixed<[void]>([dot], answer));
  }
  for (const name of release.templates.lacksFunctions) functions.delete(name);
  return functions;
}
