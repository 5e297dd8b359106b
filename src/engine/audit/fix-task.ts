import { fixMechanically, type MechanicalFix } from '../../core/audit/mechanical.ts';
import type { Formalization } from '../../core/model/formalization.ts';

/** Null for a formalization that needs no fix. */
export function fixTask({
  contents,
  fixes,
}: {
  contents: Formalization[];
  fixes: MechanicalFix[];
}): (ReturnType<typeof fixMechanically> | null)[] {
  return contents
    .map((content) => fixMechanically(content, fixes))
    .map((fixed) => (fixed.changes.length > 0 ? fixed : null));
}
