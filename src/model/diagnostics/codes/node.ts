/** What a node's own programs refuse. docs/node-checks.md has an entry for each. */
export const NODE_CODES = {} as const;
