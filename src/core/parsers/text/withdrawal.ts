import { PREDICATES, predicateNamed } from '../../language/predicates.ts';
import { deniedParts } from './denials.ts';
import { fragmentsIn } from './fragments.ts';
import { anyOf, isBreak, isRequest, isUnreadRequest, literalsOf, type Part, wording } from './part.ts';

// Unread words can change what the clauses beside them say. Such clauses are withdrawn, and count as unread too.

/** After these, the question is about another figure than the one described. */
const CHANGES = anyOf(
  '(?:doubl|tripl|quadrupl|halv|increas|decreas|reduc|enlarg|scal|dilat|magnifi|chang|replac|remov|exclud)(?:e[sd]?|ing)|(?:stretch|lengthen|shorten|widen|expand)(?:e?s|ed|ing)?|multiplied|shrinks?|shrunk|grows?|becomes?|new|instead|(?:made|add|subtract) [\\d.]+|(?:added|subtracted) (?:to|from)|intersect (?:off|away|out)|\\w+ed (?:by a factor|[\\d.]+ times|twice)',
);
/** As in "all lengths are in metres", a unit without a number may be that of every given. */
const SETS_UNIT = /(?:^|\b(?!pi )[a-z]{2,} )UNIT/;
/** After a request, these go on about the answer. */
const REWORKS = anyOf(
  'answers?|results?|double|twice|half|halve|multiply|divide|add|subtract|square|find|what|how|give|hence',
);

/** The parts, with each clause unread that unread words may deny, qualify or go on from. */
export function withoutUnsure(parts: readonly Part[]): Part[] {
  const sentences: Part[][] = [[]];
  for (const part of parts) {
    sentences.at(-1)?.push(part);
    if (/^[.?!]$/.test(wording(part))) sentences.push([]);
  }
  const denied = new Set(deniedParts(sentences));
  const fragments = new Set(sentences.flatMap(fragmentsIn));
  const hasLostGoal = isGoalUnsure(sentences) || [...fragments].some(isRequest);
  return parts.map((part): Part => {
    const isWithdrawn = denied.has(part) || fragments.has(part) || (hasLostGoal && isRequest(part));
    if (!isWithdrawn || part.kind === 'link') return part;
    return {
      kind: 'unread',
      tokens: part.tokens,
      mentions: denied.has(part) ? [] : literalsOf(part).filter(isNamedShape),
    };
  });
}

/** A fragment that speaks of "square ABCD" still says that ABCD is a square. */
function isNamedShape(literal: string): boolean {
  const name = predicateNamed(literal.slice(0, literal.indexOf('(')));
  return name !== undefined && PREDICATES[name].yields[0] === 'polygon' && !literal.includes('$');
}

/** Whether unread words change the figure, ask for something else, or go on about the answer. */
function isGoalUnsure(sentences: Part[][]): boolean {
  const asking = sentences.findIndex((sentence) => sentence.some(isRequest));
  // Any given that is missed changes a greatest or least value.
  const isExtreme = sentences
    .flat()
    .flatMap(literalsOf)
    .some((literal) => /M(?:ax|in)Of/.test(literal));
  return sentences.some((sentence, index) =>
    sentence.some((part, at) => {
      if (part.kind !== 'unread') return false;
      const words = wording(part);
      const isOpening = at === 0 || isBreak(sentence[at - 1]);
      const isSupposed = index === asking && index > 0 && /^(?:if|when|suppose)$/.test(wording(sentence[at - 1]));
      return (
        isExtreme ||
        CHANGES.test(words) ||
        SETS_UNIT.test(words) ||
        (isOpening && isUnreadRequest(part)) ||
        (index > asking && REWORKS.test(words)) ||
        (isSupposed && anyOf('each|every|all|by').test(words))
      );
    }),
  );
}
