export const OUTPUT_CODES = {
  "operator-version-missing": "An install needs `--operator-version`, or its controller refuses the ControllerConfig.",
  "write-failed": "The output could not be written. The earlier output is still whole.",
  "output-conflict": "Something that mco-render did not write is where an output file belongs.",
  "output-kept": "A file of an earlier run no longer applies, but has been changed since, so it was not removed.",
  "output-busy": "Another run is writing to the same folder.",
  "not-a-rendered-folder": "A folder has no readable `render-report.json`.",
  "folder-incomplete": "A rendered folder's files are not those that its report lists.",
  "not-a-snapshot": "The file named as a snapshot is some other file. It was left as it is.",
  "snapshot-damaged": "A snapshot was edited, cut short, or left with a merge conflict.",
  "fleet-invalid": "Two clusters of a fleet file share a name or an output, or it names a code that does not exist.",
  "format-too-new": "A folder or a file was written by a later release of mco-render.",
  "not-installable": "A preview or a redacted result was about to be installed, served or built.",
} as const;
