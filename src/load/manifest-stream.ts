// Upstream's parseManifests cuts a file at each line that starts with "---", and reads one document from each piece.
// That is not quite YAML's own rule.
import { type Findings, refuse } from "../model/diagnostics/findings";
import { onceEach } from "../model/diagnostics/outcome";
import { type InputDocument, readDocuments } from "./documents";
import { isSavedAsUtf8, locate, type Made, type Source } from "./source";

const CUT = /\n---/g;
const CROWDED_MARKER = /---(?<![^\n]---)[ \t]*[^\s#]/;
const DIRECTIVE = /%(?<![^\n]%)(?:YAML|TAG) /;
/** The other ways in which YAML ends a document. */
const OTHER_ENDING = /[\r\n]\.\.\.\s|\r---/;

function checkMarkers(source: Source): void {
  const crowded = source.text.search(CROWDED_MARKER);
  if (crowded >= 0) {
    const message = 'An install takes nothing but a comment after "---" on the same line.';
    refuse("syntax", locate(source, crowded), message, 'Give "---" a line of its own.');
  }
  const directive = source.text.search(DIRECTIVE);
  if (directive >= 0) {
    refuse(
      "syntax",
      locate(source, directive),
      "An install takes no YAML directive in a manifest.",
      "Remove the line.",
    );
  }
}

function firstOfEachPiece(source: Source, documents: readonly InputDocument[], findings: Findings): InputDocument[] {
  const cuts = Array.from(source.text.matchAll(CUT), ({ index }) => locate(source, index + 1).line ?? 0);
  let piece = 0;
  let lastRead = -1;
  return documents.filter((document) => {
    while ((cuts[piece] ?? Infinity) <= (document.at().line ?? 0)) piece++;
    const isRead = piece > lastRead;
    lastRead = piece;
    if (!isRead) {
      const message = 'No line of "---" comes before this document, so an install skips it when it renders.';
      findings.warning("manifest-skipped", document.at(), message, "Add one, and end lines with LF or CRLF.");
    }
    return isRead;
  });
}

export function hasManifestExtension(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

type Maker = (findings: Findings) => readonly InputDocument[];

const makers = new WeakMap<Source, Maker>();

/** The same file, with the documents that `make` gives once they are asked for. */
export function madeSource(source: Source, made: Made, make: Maker): Source {
  const result = { ...source, made };
  makers.set(result, make);
  return result;
}

/** The documents of a file of manifests. */
export const documentsOf = onceEach((source: Source, findings): readonly InputDocument[] => {
  const make = makers.get(source);
  if (make) return make(findings);
  // Reading line by line ends the last line, even where the file does not.
  const documents = readDocuments(
    source.text.endsWith("\n") ? source : { ...source, text: `${source.text}\n` },
    findings,
  );
  if (!isSavedAsUtf8(source)) {
    const message = "This file is UTF-16, which an install refuses or reads only in part.";
    findings.warning("file-encoding", locate(source, 0), message, "Save it as UTF-8 before you install with it.");
  }
  checkMarkers(source);
  return documents.length > 1 && OTHER_ENDING.test(source.text)
    ? firstOfEachPiece(source, documents, findings)
    : documents;
});
