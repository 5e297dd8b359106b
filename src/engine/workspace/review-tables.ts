/** Part of schema 3. Once released, it never changes. */
export const REVIEW_TABLES = ``;
