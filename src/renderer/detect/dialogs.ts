export const DETECT_DIALOGS = {};
