import { BREAKS, type Part } from './parts.ts';
import { isMeasured } from './phrase.ts';
import { wordingOf } from './tokens.ts';
import { isRadian } from './units.ts';

// Unread words can change what the clauses beside them say. Such clauses are withdrawn, and count as unread too.

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?= |$)`);

/** What follows these is not said to be true. */
const DENIES = anyOf(
  'not|no|never|neither|nor|either|or|whether|unless|except|without|false(?:ly)?|wrong(?:ly)?|incorrect(?:ly)?|mistaken(?:ly)?|claim(?:s|ed)?|thinks?|thought|believe[sd]?|says?|said|guess(?:es|ed)?|might|may|perhaps|maybe|possibly|ignor(?:e|ing)|prove|check|verify|decide|statements?|conclusions?',
);
/** These take back what went before. */
const RETRACTS = anyOf(
  '^or|^unless|^is not$|^not necessarily|false|untrue|wrong(?:ly)?|incorrect|mistake|error|misprint|not (?:true|correct|the case|so|hold|given|known|certain)|at (?:most|least)|or (?:more|less)|(?:some|any|that|this) order',
);
/** These lead up to a clause with "that" which is true. After other words it may be only a claim. */
const FINDS = anyOf(
  '(?:know|knows|known|found|find|finds|measure[sd]?|see|seen|shows|learned|obtained|follows|notices?|realizes|satisf(?:y|ies))$',
);
/** After these, the question is about another figure than the one described. */
const CHANGES = anyOf(
  '(?:doubl|tripl|quadrupl|halv|increas|decreas|reduc|enlarg|scal|dilat|magnifi|chang|replac|remov)(?:e[sd]?|ing)|(?:stretch|lengthen|shorten|widen|expand)(?:e?s|ed|ing)?|multiplied|shrinks?|shrunk|grows?|becomes?|new|instead|intersect (?:off|away|out)|\\w+ed (?:by a factor|[\\d.]+ times|twice)',
);
/** After a request, these go on about the answer. */
const REWORKS = anyOf(
  'answers?|results?|double|twice|half|halve|multiply|divide|add|subtract|square|find|what|how|give',
);
const ASKS = /^(?:find|what|how) /;
const CONDITION = anyOf('if|when|given|where|that|which|assume|assuming|suppose|make|makes');
const VERB = anyOf('is|has|=|equal|intersect|lie|parallel|perpendicular|bisect|connect|draw|extend');

const wording = (part: Part | undefined): string => wordingOf(part?.tokens ?? []);
const isBreak = (part: Part | undefined): boolean => part?.kind === 'link' && BREAKS.includes(wording(part));
const endsSentence = (part: Part): boolean => part.kind === 'link' && /^[.?!]$/.test(wording(part));
const isRequest = (part: Part | undefined): boolean =>
  part?.kind === 'clause' && part.clause.literals.some((literal) => /^(?:Find|Prove)\(/.test(literal));

/** The parts, with each clause unread that unread words may deny, qualify or go on from. */
export function withoutUnsure(parts: readonly Part[]): Part[] {
  const sentences: Part[][] = [[]];
  for (const part of parts) {
    sentences.at(-1)?.push(part);
    if (endsSentence(part)) sentences.push([]);
  }
  const denied = new Set([...sentences.flatMap(deniedIn), ...takenBack(sentences), ...laterCases(parts)]);
  const fragments = new Set(sentences.flatMap(fragmentsIn));
  const hasLostGoal = isGoalUnsure(sentences) || parts.some((part) => isRequest(part) && fragments.has(part));
  return parts.map((part): Part => {
    const isWithdrawn = denied.has(part) || fragments.has(part) || (hasLostGoal && isRequest(part));
    if (!isWithdrawn || part.kind === 'link') return part;
    // A request still says in passing what it did: "the diameter AB" is a diameter.
    const mentions = part.kind === 'clause' && !denied.has(part) ? part.clause.literals.filter(isMention) : [];
    return { kind: 'unread', tokens: part.tokens, mentions };
  });
}

function isMention(literal: string): boolean {
  return !/^(?:Find|Prove)\(|\$/.test(literal) && !isMeasured({ text: literal });
}

/** A question of yes or no says nothing, and nor does what a denial or a claim leads up to. */
function deniedIn(sentence: Part[]): Part[] {
  const givens = (parts: Part[]): Part[] => parts.filter((part) => !isRequest(part));
  const asking = sentence.findIndex(
    (part, at) =>
      part.kind === 'unread' &&
      /^(?:is|does|do|can|could|must|will|would|should) /.test(`${wording(part)} `) &&
      (at === 0 || wording(sentence[at - 1]) === ',') &&
      wording(sentence.at(-1)) === '?',
  );
  if (asking >= 0) return givens(sentence.slice(asking));
  return sentence.flatMap((part, at) => {
    if (part.kind !== 'unread') return [];
    const rest = sentence.slice(at + 1);
    const isDenial = DENIES.test(wording(part));
    const link = rest[0]?.kind === 'link' ? wording(rest[0]) : '';
    const isClaim =
      /^(?:that|if)$/.test(link) &&
      rest[1]?.kind === 'clause' &&
      !FINDS.test(wording(part)) &&
      !ASKS.test(wording(part));
    if (isClaim || (isDenial && /^(?:.*that|.*assume|suppose|given|known|if|:)$/.test(link))) {
      const end = rest.findIndex((each) => /^(?:but|then|;)$/.test(wording(each)));
      return givens(end < 0 ? [part, ...rest] : [part, ...rest.slice(0, end)]);
    }
    return isDenial ? [part, ...rest.slice(0, rest[0]?.kind === 'clause' ? 1 : 0)] : [];
  });
}

/** "…, which is false", "…, or AB = 6", "This is a mistake." */
function takenBack(sentences: Part[][]): Part[] {
  return sentences.flatMap((sentence, index) =>
    sentence.flatMap((part, at) => {
      if (part.kind !== 'unread' || !RETRACTS.test(wording(part))) return [];
      const own = sentence.slice(0, at).findLast(({ kind }) => kind !== 'link');
      if (own) return own.kind === 'clause' && !/^(?!or |unless ).* = /.test(wording(part)) ? [own] : [];
      const isOfLast =
        /^(?:this|that|which|it|these|is|but)\b/.test(wording(part)) && !/that$/.test(wording(sentence[at + 1]));
      return isOfLast ? (sentences[index - 1] ?? []) : [];
    }),
  );
}

/** From "(2)" on, a question may suppose other things than its first part did. */
function laterCases(parts: readonly Part[]): Part[] {
  const second = parts.findIndex(
    (part, at) =>
      /^(?:2|b|ii)$/.test(wording(part)) && wording(parts[at + 1]) === ')' && parts.slice(0, at).some(isRequest),
  );
  const later = second < 0 ? [] : parts.slice(second + 1);
  return later.some((part) => part.kind !== 'link' && !isRequest(part)) ? later : [];
}

/** Clauses that are only the beginning or the end of what is said. */
function fragmentsIn(sentence: Part[]): Part[] {
  return sentence.filter((part, at) => {
    if (part.kind !== 'clause') return false;
    const [link, before] = [wording(sentence[at - 1]), sentence[at - 2]];
    // In "the gap between P and AB is 5", what follows "and" only looks like a clause.
    if (before?.kind === 'unread' && /^(?:and|with)$/.test(link)) {
      const isOpenEnded = !VERB.test(wording(before)) && anyOf('of|between').test(wording(before));
      if (isOpenEnded || anyOf('is|intersect|equal').test(wording(part))) return true;
    }
    if (isRequest(part)) return goesOnFromGoal(part, sentence.slice(at + 1));
    const [next, after] = sentence.slice(at + 1);
    // "AB is 4 at most", and the decimal comma of "AB = 2,5".
    const isCutNumber = wording(next) === ',' && after?.kind === 'unread' && after.tokens[0]?.kind === 'number';
    return part.isEquation && (next?.kind === 'unread' || isCutNumber);
  });
}

/** Only a condition, or a setting that leaves the goal as it is, may follow a request in its sentence. */
function goesOnFromGoal(goal: Part, rest: Part[]): boolean {
  const at = rest.findIndex(({ kind }) => kind !== 'link');
  const next = rest[at];
  const isClosed = /(?:\( \)|_)(?: UNIT)?$/.test(wording(goal));
  if (!next || isClosed || rest.slice(0, at).some((link) => CONDITION.test(wording(link)))) return false;
  if (next.kind !== 'clause')
    return (
      !/^(?:use|using|\d|[a-z])$/.test(next.tokens[0]?.text ?? '') || (at === 0 && next.tokens[0]?.kind !== 'word')
    );
  // "The area of the circle in the square" is not that of the circle.
  const isOpen =
    goal.kind === 'clause' && goal.clause.literals.some((literal) => /^Find\((?!.*Shaded).*\(\$/.test(literal));
  return at === 0 && isOpen && next.clause.literals.some((literal) => literal.includes('$'));
}

/** Whether unread words change the figure, ask for something else, or go on about the answer. */
function isGoalUnsure(sentences: Part[][]): boolean {
  const asking = sentences.findIndex((sentence) => sentence.some(isRequest));
  // Any given that is missed changes a greatest or least value.
  const isExtreme = sentences
    .flat()
    .some((part) => part.kind === 'clause' && /M(?:ax|in)Of/.test(`${part.clause.literals}`));
  return sentences.some((sentence, index) =>
    sentence.some((part, at) => {
      if (part.kind !== 'unread') return false;
      const words = wording(part);
      const isOpening = at === 0 || isBreak(sentence[at - 1]);
      const isSupposed = index === asking && index > 0 && /^(?:if|when|suppose)$/.test(wording(sentence[at - 1]));
      return (
        isExtreme ||
        CHANGES.test(words) ||
        part.tokens.some(({ unit }) => isRadian(unit)) ||
        (isOpening && ASKS.test(words)) ||
        (index > asking && REWORKS.test(words)) ||
        (isSupposed && anyOf('each|every|all|by').test(words))
      );
    }),
  );
}
