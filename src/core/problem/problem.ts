import type { ProblemFields } from './fields.ts';
import type { Variant } from './variant.ts';

/** What a data set says about a problem, apart from its image and formalizations. */
export interface Problem extends ProblemFields {
  /** The source's categories, such as "Triangle" and "Length". */
  shapes: string[];
  goals: string[];
  /** Set for a problem that was made from another. */
  variant?: Variant;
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
