import { anyOf, isRequest, isUnreadRequest, type Part, wording } from './part.ts';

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

/** The parts that the question does not assert, though they read like givens. */
export function deniedParts(sentences: Part[][]): Part[] {
  return [
    ...sentences.flatMap(onlyAsked),
    ...sentences.flatMap(onlyClaimed),
    ...takenBack(sentences),
    ...laterCases(sentences.flat()),
  ];
}

const givens = (parts: Part[]): Part[] => parts.filter((part) => !isRequest(part));

/** A question of yes or no says nothing, and nor does "If AB = AC, then the triangle is isosceles". */
function onlyAsked(sentence: Part[]): Part[] {
  const isQuestion = wording(sentence.at(-1)) === '?';
  const verb = sentence.findIndex(
    (part, at) =>
      part.kind === 'unread' &&
      /^(?:is|does|do|can|could|must|will|would|should)\b/.test(wording(part)) &&
      (at === 0 || wording(sentence[at - 1]) === ','),
  );
  if (isQuestion && verb >= 0) return givens(sentence.slice(verb));
  if (sentence.some((part) => isRequest(part) || part.kind === 'unread')) return [];
  const isConditional = wording(sentence[0]) === 'if' && sentence.some((part) => wording(part) === 'then');
  return isQuestion || isConditional ? sentence : [];
}

/** What a denial or a claim leads up to: "do not assume that …", "Tom thinks that …". */
function onlyClaimed(sentence: Part[]): Part[] {
  return sentence.flatMap((part, at) => {
    if (part.kind !== 'unread') return [];
    const rest = sentence.slice(at + 1);
    const isDenial = DENIES.test(wording(part));
    const link = rest[0]?.kind === 'link' ? wording(rest[0]) : '';
    const isClaim =
      /^(?:that|if)$/.test(link) && rest[1]?.kind === 'clause' && !FINDS.test(wording(part)) && !isUnreadRequest(part);
    const isLeadIn = isDenial && DENIES.test(part.tokens.at(-1)?.text ?? '');
    if (isClaim || isLeadIn || (isDenial && /^(?:.*that|.*assume|suppose|given|known|if|:)$/.test(link))) {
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
