import { pairsOf } from '../../common/lists.ts';
import { emptyFormalization, type Formalization } from '../../problem/formalization.ts';
import { type Clauses, readClauses } from './read.ts';

/** The figure and the diagram's literals. Clauses give no positions, and neither the goal nor the text's facts. */
export function formalizeClauses(clauses: Clauses): { formalization: Formalization; unread: string[] } {
  const { structure, semantics } = readClauses(clauses);
  const all = [...semantics, ...structure];
  // Every pair of points on a line is a segment, as in Geometry3K.
  const segments = structure.flatMap(({ line }) => pairsOf(line ?? []));
  const texts = new Set(all.flatMap(({ literals }) => literals ?? []));
  return {
    formalization: {
      ...emptyFormalization(),
      lines: [...new Map(segments.map((segment) => [segment.toSorted().join(' '), segment])).values()],
      circles: structure.flatMap(({ circle }) => (circle ? [{ center: circle }] : [])),
      literals: [...texts].map((text) => ({ text, origin: 'diagram' })),
    },
    unread: all.filter(({ literals }) => literals === null).map(({ text }) => text),
  };
}
