export const UPKEEP_DIALOGS = {};
