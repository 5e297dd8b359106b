export const AUDIT_TASKS = {};
