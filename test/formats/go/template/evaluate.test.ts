import { describe, expect, test } from "vitest";
import { toText } from "../../../../src/formats/go/template/byte-string";
import { fillSample } from "./sample";

// Each output is what Go's text/template printed for the same template and data.
const CASES = {
  "text and trimming": [
    ['a {{- "b" -}} c', "abc"],
    ["a \n{{- /* gone */ -}}\n b", "ab"],
    ["{{-3}} {{- 3}} }} { {", "-33 }} { {"],
    ["{{ print\n1\n2 }}", "1 2"],
  ],
  literals: [
    ["{{0x1F}} {{0b11}} {{017}} {{1_000}} {{-0x1e}}", "31 3 15 1000 -30"],
    ["{{1.5}} {{1e6}} {{2.0}} {{.5}} {{0x1p-2}} {{1e-5}}", "1.5 1e+06 2 0.5 0.25 1e-05"],
    ["{{'a'}} {{'\\n'}} {{'é'}} {{'\\x80'}}", "97 10 233 128"],
    ['{{"\\u00e9\\101\\x42\\""}} {{`{{\\n}}`}}', 'éAB" {{\\n}}'],
    ['{{len "é"}} {{index "é" 0}} {{slice "éa" 2}}', "2 195 a"],
  ],
  fields: [
    ["{{.P.A}} {{.St.N}} {{.Name}} {{.MM.k.A}} {{(.P).N}}", "pointed 0 promoted in map 7"],
    ["{{.M.zz}} {{.M.zz.deeper}} {{.NM.a}} {{.NX}}", "<no value> <no value> <no value> <no value>"],
    ['[{{index .M "zz"}}] {{index .MM "zz"}} {{index .X "list" 1}}', "[] { 0} two"],
  ],
  printing: [
    ["{{.L}} {{.NL}} {{.M}} {{.NM}} {{.B}}", "[a b c] [] map[10:x 9:y a:1 b:2] map[] [104 105 255]"],
    [
      "{{.P}} {{.NP}} {{.PI}} {{.St}} {{.Ss}} {{.X}}",
      "{pointed 7} <nil> 0 { 0} [{x 1} {y 0}] map[list:[1 two <nil>] none:<nil>]",
    ],
    ['{{print .P 1 2 "a" 3 nil}}', "&{pointed 7} 1 2a3 <nil>"],
    ['{{println "a" 1 .L}}', "a 1 [a b c]\n"],
  ],
  truth: [
    [
      "{{not .E}} {{not .Z}} {{not .NP}} {{not .EL}} {{not .NM}} {{not .NB}} {{not .M.zz}}",
      "true true true true true true true",
    ],
    ["{{not .St}} {{not .PI}} {{not .S}}", "false false false"],
    ['{{or "" 0 "third"}} {{and 1 0 2}} {{and .NP .NP.A}} {{or .T .Nope}} {{1 | and 2}}', "third 0 <nil> true 1"],
  ],
  comparisons: [
    [
      '{{eq .S "a" "text"}} {{eq .W 255}} {{lt .I .W}} {{ge 1.5 .F}} {{le "a" "a"}} {{gt "é" "z"}}',
      "true true true false true true",
    ],
    ['{{eq .NP nil}} {{eq .M.zz "a"}} {{eq .P .P}} {{eq .St .St}} {{eq .NL .L}}', "true false true true false"],
  ],
  control: [
    ["{{if .E}}1{{else if .Z}}2{{else}}3{{end}}", "3"],
    ["{{with .NP}}1{{else with .P}}{{.A}} {{$.S}}{{end}}", "pointed text"],
    ["{{range $k, $v := .M}}{{$k}}={{$v}} {{end}}", "10=x 9=y a=1 b=2 "],
    ["{{range $i := 3}}{{$i}}{{end}} {{range .B}}{{.}},{{end}}", "012 104,105,255,"],
    ["{{range .NL}}1{{else}}none{{end}} {{range .M.zz}}1{{else}}none{{end}}", "none none"],
    ["{{range 9}}{{if eq . 1}}{{continue}}{{end}}{{if eq . 3}}{{break}}{{end}}{{.}}{{end}}", "02"],
    ["{{range 2}}{{range 0}}{{else}}{{break}}{{end}}{{.}}{{end}}", "01"],
    ["{{$x := 1}}{{if .T}}{{$x = 2}}{{$x := 3}}{{end}}{{$x}}", "2"],
    ["{{$i := 0}}{{$v := 0}}{{range $i, $v = .L}}{{end}}{{$i}}{{$v}}", "2c"],
  ],
  definitions: [
    ['{{template "t" .S}}{{define "t"}}<{{.}}{{$}}>{{end}}{{template "t"}}', "<texttext><<no value><no value>>"],
    ['{{block "b" .P}}{{.A}}{{end}}{{define "b"}} {{end}}', "pointed"],
  ],
  functions: [
    ["{{slice .L 1}} {{slice .L 0 1 2}} {{slice .S 1 3}} {{slice .B 1}} {{len .M}}", "[b c] [a] ex [105 255] 4"],
    ["{{html .U}}", "é配&lt;&#34;\n😀"],
    ['{{js .U "=\\u2028"}}', 'é配\\u003C\\"\\u000A😀\\u003D\\u2028'],
    ['{{urlquery .U " ~"}}', "%C3%A9%E9%85%8D%3C%22%0A%F0%9F%98%80+~"],
    ['{{join .L "-"}}[{{join .M.zz "-"}}]{{repeat "a" 2.0}}', "a-b-c[]aa"],
    ["{{if false}}{{9223372036854775808}}{{end}}", ""],
  ],
  printf: [
    [
      '{{printf "%5d|%-5d|%05d|%+d|%.3d|%#x|%#o|%b|%c|%q|%#U" 1 2 -3 4 5 255 8 5 233 10 233}}',
      "    1|2    |-0003|+4|005|0xff|010|101|é|'\\n'|U+00E9 'é'",
    ],
    [
      '{{printf "%.0f %.1f %e %g %8.3G %#g %+v" 2.5 0.25 1234.5 1e21 0.00001234 1.5 1.5}}',
      "2 0.2 1.234500e+03 1e+21 1.23E-05 1.50000 1.5",
    ],
    [
      '{{printf "%4.2s|%-4s|%q|%+q|%#q|%x|% #X" .U "é" .U .U "a" "hi" "hi"}}',
      '  é配|é   |"é配<\\"\\n😀"|"\\u00e9\\u914d<\\"\\n\\U0001f600"|`a`|6869|0X68 0X69',
    ],
    [
      '{{printf "%q %03d %x %v %+v %#v %#v %T" .L .Is .B .P .P .L .M .B}}',
      '["a" "b" "c"] [003 000 070] 6869ff &{pointed 7} &{A:pointed N:7} []string{"a", "b", "c"} map[string]string{"10":"x", "9":"y", "a":"1", "b":"2"} []uint8',
    ],
    ['{{printf "%[2]d %[1]d %[3]*[1]d %%" 1 2 4}}', "2 1    1 %"],
    ['{{printf "%d %s %t %z %v" "a" 1 nil true}}', "%!d(string=a) %!s(int=1) %!t(<nil>) %!z(bool=true) %!v(MISSING)"],
    ['{{printf "%d" 1 "b"}} {{printf "%[9]d %" 1}}', "1%!(EXTRA string=b) %!d(BADINDEX) %!(NOVERB)"],
  ],
};

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  test.each(cases)("%s", (source, output) => {
    expect(toText(fillSample(source).output)).toBe(output);
  });
});

test("each byte of the output leads back to the template", () => {
  const source = "ab {{- .S}}{{range 2}}cd{{end}}";
  const { output, originOf } = fillSample(source);
  expect(output).toBe("abtextcdcd");
  expect([1, 4, 7, 8].map(originOf)).toEqual([1, source.indexOf(".S"), source.indexOf("cd") + 1, source.indexOf("cd")]);
});
