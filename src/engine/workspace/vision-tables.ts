/** Part of schema 3. Once released, it never changes. */
export const VISION_TABLES = `
  -- What the diagram parser saw. A reading by other weights or rules than today's is made again.
  CREATE TABLE readings (image TEXT PRIMARY KEY, parser TEXT NOT NULL, reading TEXT NOT NULL) STRICT;
`;
