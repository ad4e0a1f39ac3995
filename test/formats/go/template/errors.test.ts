import fc from "fast-check";
import { expect, test } from "vitest";
import { TemplateError } from "../../../../src/formats/go/template/error";
import { fillSample } from "./sample";

function errorOf(source: string | Buffer) {
  try {
    fillSample(source);
    return undefined;
  } catch (error) {
    if (error instanceof TemplateError) return error;
    throw error;
  }
}

// A caret marks where the error must point.
test.each([
  ["syntax", "a ^{{ .S", /not closed/],
  ["syntax", '{{ ^"a\n" }}', /quote is not closed/],
  ["syntax", "{{^/* a }}", /comment is not closed/],
  ["syntax", "{{/* a ^*/ }}", /must end right before/],
  ["syntax", "{{ ^}}", /unexpected "}}"/],
  ["syntax", "{{^if .T}}a", /has no {{end}}/],
  ["syntax", "{{if .T}}{{else}}{{^else}}{{end}}", /unexpected "else"/],
  ["syntax", "{{range .L}}{{else ^if .T}}{{end}}", /unexpected "if"/],
  ["syntax", "a{{^end}}", /unexpected "end"/],
  ["syntax", "{{^break}}", /outside a {{range}}/],
  ["syntax", "{{if .T}}{{$x := 1}}{{end}}{{^$x}}", /\$x is not declared/],
  ["syntax", "{{^$x=1}}", /name cannot hold/],
  ["syntax", "{{with ^$a, $b := .L}}{{end}}", /too many variables/],
  ["syntax", '{{if .T}}{{^define "t"}}{{end}}{{end}}', /unexpected "define"/],
  ["syntax", '{{define "t"}}a{{end}}{{^define "t"}}b{{end}}', /defined twice/],
  ["syntax", "{{1 | ^2}}", /function must follow/],
  ["syntax", "{{^08}}", /not a number/],
  ["syntax", '{{^"\\q"}}', /not an escape/],
  ["syntax", "{{if false}}{{^nope}}{{end}}", /no function "nope"/],
  ["evaluation", "{{ ^.Nope }}", /no field .Nope/],
  ["evaluation", "{{print 1 ^.NP.A}}", /nil pointer/],
  ["evaluation", "{{^.S.A}}", /asked of a string/],
  ["evaluation", "{{^.S 1}}", /only a function/],
  ["evaluation", "{{^nil}}", /not a command/],
  ["evaluation", "{{^eq .S 1}}", /in eq, a string cannot be compared with an integer/],
  ["evaluation", "{{^lt 1 1.5}}", /cannot be compared/],
  ["evaluation", "{{^eq .L .L}}", /cannot be compared/],
  ["evaluation", "{{^index .L 3}}", /index 3 is out of range/],
  ["evaluation", "{{^slice .L 2 1}}", /must not decrease/],
  ["evaluation", "{{^len .NP}}", /has no length/],
  ["evaluation", "{{^call .S}}", /cannot be called/],
  ["evaluation", "{{^not 1 2}}", /given 2 argument.*, but takes 1/],
  ["evaluation", '{{^join .Is ","}}', /must be a slice of strings/],
  ["evaluation", '{{^join .NX ","}}', /must be a slice of strings/],
  ["evaluation", "{{^repeat .B 1}}", /must be a string, but is a byte slice/],
  ["evaluation", '{{^repeat "a" .I}}', /must be an int/],
  ["evaluation", "{{range ^.S}}{{end}}", /cannot go through a string/],
  ["evaluation", '{{^template "t"}}', /"t" is not defined/],
  ["unsupported", "{{^.}}", /memory address/],
  ["unsupported", "{{^1i}}", /complex/],
])("%s: %s", (kind, marked, message) => {
  const error = errorOf(marked.replace("^", ""));
  expect(error).toMatchObject({ kind, offset: marked.indexOf("^"), message: expect.stringMatching(message) });
});

test.each([
  ["for one template", " ".repeat(2_000_000)],
  ["nested actions", "{{if 1}}".repeat(10_000)],
  ["nested actions", `{{${"(".repeat(10_000)}}}`],
  ["nested actions", `{{if 0}}${"{{else if 0}}".repeat(10_000)}{{end}}`],
  ["variables", "{{$a := 1}}".repeat(1000)],
  ["template recursion", '{{define "t"}}{{range 1}}{{template "t"}}{{end}}{{end}}{{template "t"}}'],
  ["steps and iterations", "{{range 9223372036854775807}}{{end}}"],
  ["MiB of output", '{{range 100}}{{printf "%999999d" 1}}{{end}}'],
  ["MiB of output", '{{$s := "ab"}}{{range 99}}{{$s = print $s $s}}{{end}}'],
  ["MiB of output", `{{printf "${"%999999[1]d".repeat(2000)}" 1}}`],
  ["through functions", '{{$s := printf "%999999d" 1}}{{range 999999}}{{if eq $s $s}}{{end}}{{end}}'],
])("the limit on %s is named", (name, source) => {
  expect(errorOf(source)).toMatchObject({ kind: "limit", message: expect.stringContaining(name) });
});

test("no input throws anything but a TemplateError inside the template", () => {
  const pieces = `{{ }} {{- -}} /* */ ( ) | , := = $ $x . .S .L .P .M.a " ' \` \\ \n é 1 -1e 0x_ if else end range with
    define template block break nil "t" "%*[2]v" printf index slice eq js {{end}} {{else}}`.split(/ +/);
  const words = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.constant(" ")), { maxLength: 12 });
  const action = words.map((parts) => `{{${parts.join("")}}}`);
  const source = fc.oneof(
    fc.array(action, { maxLength: 3 }).map((actions) => Buffer.from(actions.join("a"))),
    fc.uint8Array().map((bytes) => Buffer.concat([Buffer.from("{{"), bytes, Buffer.from("}}")])),
  );
  fc.assert(fc.property(source, (bytes) => (errorOf(bytes)?.offset ?? 0) <= bytes.length));
});
