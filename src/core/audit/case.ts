import type { Position } from '../geometry/plane.ts';
import type { AnswerKey } from '../grading/value.ts';
import type { Operands } from '../programs/loading.ts';
import type { Program } from '../programs/run.ts';
import type { AccountInput } from './account/account.ts';

/** All that the checks see of one problem. */
export interface AuditCase extends AccountInput {
  key: AnswerKey;
  /** The solution program that goes out with it, if it has one. */
  program?: Program & Operands;
  /** Whether the image has a stroke at or near a place. Absent without an image. */
  isInked?(at: Position): boolean;
}
