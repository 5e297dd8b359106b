/** Each can be switched off, as in AutoGPS's ablations. */
export const STAGES = {
  annotation: "Draw the keypoints' unprinted names on the diagram",
  preformalization: "Draft from the diagram's literals and the text parser",
  alignment: 'Have the model align and complete the draft',
  validation: "Send the solver's objections and the account's gaps back to the model",
} as const;
export type Stage = keyof typeof STAGES;

export const STAGE_NAMES = Object.keys(STAGES) as Stage[];

/** In place of a formalization's name: the keypoints and diagram literals are read from the image. */
export const DIAGRAM_PARSER = 'diagram-parser';

export const DEFAULT_ROUNDS = 3;
