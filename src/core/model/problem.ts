/** What a data set says about a problem, apart from its image and formalizations. */
export interface Problem {
  /** The source's own id. */
  id: string;
  split: string;
  /** Prose with LaTeX, with or without `$` delimiters. */
  text: string;
  /** LaTeX or prose. */
  choices: string[];
  /** One for each choice; null where a choice is not a number. */
  choiceValues: (number | null)[];
  /** The right choice's letter. */
  answer: string | null;
  /** The right number. */
  value: number | null;
  /** `value` as it was written, where that is known: `2.50` asks for more digits than `2.5`. */
  valueText?: string;
  /** The source's categories, such as "Triangle" and "Length". */
  shapes: string[];
  goals: string[];
}

/** Something that the import noticed and a person should look at. */
export interface Flag {
  kind:
    | 'doubtful-offset'
    | 'missing-image'
    | 'shared-image'
    | 'copied-points'
    | 'unread-clause'
    | 'diagram-only'
    | 'question-only';
  message: string;
}

export const DEFAULT_SPLIT = 'default';
