export const TEMPLATES_CODES = {
  "template-folder": "A folder is not laid out as a release's templates are.",
  "template-syntax": "A release's template does not parse, or names a function that the release lacks.",
  "template-failed": "A release's template cannot be filled from this cluster's configuration.",
  "template-unsupported": "A release's template uses a corner of Go's template language that is not reproduced.",
  "template-output": "A release's template, once filled, does not describe a file or a unit.",
  "template-resaved": "A release's template has gained CRLF line ends or a byte-order mark that change its result.",
  "template-data": "The pull secret is not JSON, so the templates cannot be filled.",
} as const;
