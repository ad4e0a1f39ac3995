// Kubernetes' metav1.Time: read as RFC 3339, written in UTC to the second.
import type { CustomType } from "./types";

const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(\d\d?)(:\d\d:\d\d)(?:[.,]\d+)?(?:Z|([-+])([01]\d|2[0-4]):([0-5]\d|60))$/;
const ZERO_TIME = "0001-01-01T00:00:00Z";

function format(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(".000", "");
}

export const timestamp: CustomType = {
  kind: "custom",
  expected: "a time such as 2025-01-31T12:00:00Z",
  zero: null,
  normalize(value) {
    const match = typeof value === "string" ? RFC_3339.exec(value) : null;
    if (!match) return undefined;
    const [, date, hour = "", rest, sign, offsetHours = 0, offsetMinutes = 0] = match;
    const local = `${date}T${hour.padStart(2, "0")}${rest}Z`;
    const milliseconds = Date.parse(local);
    // JavaScript rolls 30 February over into March, where Go refuses it.
    if (Number.isNaN(milliseconds) || format(milliseconds) !== local) return undefined;
    const offset = (Number(offsetHours) * 60 + Number(offsetMinutes)) * (sign === "-" ? -60_000 : 60_000);
    const utc = format(milliseconds - offset);
    return utc === ZERO_TIME ? null : utc;
  },
};
