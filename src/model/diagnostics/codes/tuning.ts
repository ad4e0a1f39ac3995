export const TUNING_CODES = {
  "profile-changes-in-cluster":
    "An install leaves out part of a PerformanceProfile that the running cluster applies, so the two get different configs.",
  "profile-cpus": "A PerformanceProfile's CPU list is missing, empty or malformed, or overlaps another.",
  "profile-field-unknown": "This release's Node Tuning Operator has no such setting, so it is dropped.",
  "profile-hints": "A PerformanceProfile's workload hints contradict each other or the rest of the profile.",
  "profile-huge-pages": "A PerformanceProfile asks for pages of a size that its nodes cannot have, or twice.",
  "profile-invalid": "A PerformanceProfile has a value that the Node Tuning Operator refuses.",
  "profile-output-copy": "A manifest repeats, under another file name, what an install makes of a PerformanceProfile.",
  "profile-output-stale": "A manifest was made from a PerformanceProfile that has changed since.",
  "profile-pool": "A PerformanceProfile's selectors do not lead to exactly one pool.",
  "profile-tuned": "TuneD adds kernel arguments for a PerformanceProfile on the node, which costs a reboot.",
  "tuning-assets-invalid": "The Node Tuning Operator's scripts and templates are incomplete, or cannot be filled.",
  "tuning-assets-unavailable": "`extract` could not read the Node Tuning Operator's scripts and templates.",
} as const;
