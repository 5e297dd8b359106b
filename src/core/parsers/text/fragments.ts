import { anyOf, isRequest, literalsOf, type Part, wording } from './part.ts';

const CONDITION = anyOf(
  'if|when|given|where|(?:so|such|known|provided|know) that|for which|assume|assuming|suppose|make|makes',
);
const VERB = anyOf('is|has|=|equal|intersect|lie|parallel|perpendicular|bisect|connect|draw|extend');

/** So many words after a value may qualify it. Longer runs are mostly a story's clauses, with verbs that the parser lacks. */
const LONGEST_TAG = 3;

/** Clauses that are only the beginning or the end of what is said. */
export function fragmentsIn(sentence: Part[]): Part[] {
  return sentence.filter((part, at) => {
    if (part.kind !== 'clause') return false;
    const [link, before] = [wording(sentence[at - 1]), sentence[at - 2]];
    // In "the gap between P and AB is 5", what follows "and" only looks like a clause.
    if (before?.kind === 'unread' && /^(?:and|with)$/.test(link)) {
      const isOpenEnded = !VERB.test(wording(before)) && anyOf('of|between').test(wording(before));
      if (isOpenEnded || anyOf('is|intersect|equal').test(wording(part))) return true;
    }
    const rest = sentence.slice(at + 1);
    if (isRequest(part)) return namesMore(rest) || goesOnFromGoal(part, rest);
    return part.form === 'equation' && (namesMore(rest) || isQualified(rest));
  });
}

/** In "the area of the square and the triangle", the sentence ends with figures that nothing else is said of. */
function namesMore(rest: Part[]): boolean {
  const others = rest.filter(({ kind }) => kind !== 'link');
  const isJoined = /^(?:,|and|with)$/.test(wording(rest[0]));
  return isJoined && others.length > 0 && others.every((part) => part.kind === 'clause' && part.form === 'mention');
}

/** Whether unread words go on from a value: "4 at most", "2 and a half", "120° (exterior)", "2,5". */
function isQualified(rest: Part[]): boolean {
  const at = rest.findIndex(({ kind }) => kind !== 'link');
  const next = rest[at];
  if (next?.kind !== 'unread') return false;
  const isJoined = rest.slice(0, at).every((link) => /^(?:[,(:]|and|but|respectively)$/.test(wording(link)));
  const hasOwnSubject = VERB.test(wording(next)) || next.tokens.some(({ kind }) => kind === 'name');
  const isShort = next.tokens.length <= LONGEST_TAG && wording(rest[at + 1]) !== 'and';
  const isTag = !hasOwnSubject && (isShort || /ed$/.test(next.tokens[0]?.written ?? ''));
  return at === 0 || (isJoined && (isTag || /^[-+*/\d]/.test(wording(next))));
}

/** Only a condition, or a setting that leaves the goal as it is, may follow a request in its sentence. */
function goesOnFromGoal(goal: Part, rest: Part[]): boolean {
  const at = rest.findIndex(({ kind }) => kind !== 'link');
  const next = rest[at];
  const isClosed = /(?:\( \)|_)(?: UNIT)?$/.test(wording(goal));
  if (!next || isClosed || rest.slice(0, at).some((link) => CONDITION.test(wording(link)))) return false;
  // A hint may follow, and so may the number of the next part.
  if (next.kind !== 'clause')
    return !/^(?:use |using |(?:\d|[a-z])$)/.test(wording(next)) || (at === 0 && next.tokens.length === 1);
  // "The area of the circle in the square" is not that of the circle.
  const isOpen = literalsOf(goal).some((literal) => /^Find\((?!.*Shaded).*\(\$/.test(literal));
  const { literals, topic } = next.clause;
  // Nor is "the height on BC" just any height.
  const isOfPart = !topic && next.tokens.some(({ kind }) => kind === 'name') && /^(?:on|of|by) /.test(wording(next));
  return at === 0 && (isOfPart || (isOpen && (literals.length === 0 || literals.some((each) => each.includes('$')))));
}
