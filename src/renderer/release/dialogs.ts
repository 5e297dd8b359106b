export const RELEASE_DIALOGS = {};
