export const OUTPUT_CODES = {
  "operator-version-missing": "An install needs `--operator-version`, or its controller refuses the ControllerConfig.",
  "write-failed": "The output could not be written. The earlier output is still whole.",
  "output-conflict": "Something that mco-render did not write stands where an output file belongs.",
  "output-kept": "A file of an earlier run no longer applies, but has been changed since, so it was not removed.",
  "output-busy": "Another run is writing to the same folder.",
  "not-a-rendered-folder": "A folder has no readable `render-report.json`.",
  "folder-incomplete": "A rendered folder's files are not those that its report lists.",
  "format-too-new": "A folder was written by a later release of mco-render.",
  "not-installable": "A preview or a redacted result was about to be installed, served or built.",
} as const;
