// The Node Tuning Operator's scripts and templates: `assets/performanceprofile` of its source or its image.
import { basename, join } from "node:path";
import { refuse } from "../model/diagnostics/findings";
import { TUNING_ASSET_FOLDERS, type TuningAssets } from "../model/tuning";
import type { Snapshot } from "./snapshot";

/** Where they are, seen from themselves, a release folder, `/root/assets`, a checkout or an unpacked image. */
const USUAL_PLACES = [
  ".",
  "tuning-assets",
  "performanceprofile",
  "assets/performanceprofile",
  "root/assets/performanceprofile",
];

export function readTuningAssets(given: string, flag: string, snapshot: Snapshot): TuningAssets {
  snapshot.entries(given, flag);
  const isRoot = (folder: string): boolean =>
    TUNING_ASSET_FOLDERS.every((name) => snapshot.isFolder(join(folder, name)));
  const root = USUAL_PLACES.map((place) => join(given, place)).find(isRoot);
  const location = { file: root ?? given, name: "tuning-assets" };
  if (root === undefined) {
    const message = "These are not the Node Tuning Operator's assets: there is no configs/ beside a scripts/ folder.";
    refuse(
      "tuning-assets-invalid",
      location,
      message,
      "Give /root/assets/performanceprofile of that operator's image.",
    );
  }
  const files = TUNING_ASSET_FOLDERS.flatMap((folder) =>
    snapshot.list(join(root, folder), flag).files.map((file) => {
      const path = `${folder}/${basename(file)}`;
      return [
        path,
        { text: snapshot.read(file, flag).text, location: { file, name: `tuning-assets/${path}` } },
      ] as const;
    }),
  );
  return { location, files: new Map(files) };
}
