export const AUDIT_DIALOGS = {};
