/** Part of schema 3. Once released, it never changes. */
export const AUDIT_TABLES = ``;
