import { THINKING_BEGINS, THINKING_ENDS, THINKING_TOKEN_ENDS } from '../common/thinking.ts';
import { foldWidth } from '../common/width.ts';
import { withoutOptionLists } from './option-lists.ts';

/** A place where a reply says what its answer is. */
export interface AnswerPassage {
  text: string;
  /**
   * - `marked`: in answer tags or a box, so the text holds nothing but the answer.
   * - `announced`: after words such as "the answer is".
   * - `closing`: one of the last sentences.
   */
  kind: 'marked' | 'announced' | 'closing';
}

/** An answer comes last, and a model that loops can write megabytes before it. */
const TAIL_LENGTH = 20_000;
const STATEMENT_LENGTH = 400;
const MAX_STATEMENTS = 8;
/** A reply of so few characters cannot have been cut off by a token limit. */
const BRIEF_REPLY = 200;
const CLOSING_SENTENCES = 3;

const ANSWER_TAG = /<(\/?)(?:(?:final[_ ]?)?answer|conclusion)>/gi;
const ENDS_WITH_ANSWER_TAG = /<\/answer>(?:[\s.*]|<[^<>]*>)*$|\n[ *]*<answer>[^<]*$/i;
const OTHER_TAG = /<\/?(?:[a-z_]{2,20}|[bipu])\s?\/?>|<\|?\w{1,20}\|>|<\|\w{1,20}>/g;
/** A tag may be written as a label, as in `<Answer>: C`. A dash before a number is its sign. */
const AFTER_LABEL = /^\** ?(?::|=>|->|→|[-–—] (?=[(*]*[A-Z]))(?:\*\*(?= ))?/;
const BOX = /\\(?:boxed|fbox|framebox)\s*\{|<\|begin_of_box\|>/g;
const ANSWER_WORD = String.raw`\b(?:answer|ans|respuesta|resposta|risposta|antwort|(?:correct|right|best|closest|final) (?:option|choice|result))\b|réponse|ответ|答案|答え|正解|정답`;
const LINK = String.raw`(?:is|be|was|es|é|è|est|ist|lautet)\b|=>|->|[:=→⇒\n]|[是为為は은]| [-–—] `;
const ANNOUNCEMENT = new RegExp(
  String.raw`(?<!\bto |\bcan |cannot )(?:${ANSWER_WORD})(?! choices| options)[*_"]{0,3}[^\n.:=?]{0,40}?(?:${LINK})|[[(](?:final )?(?:answer|答案)[\])]:?|故选|应选|答:|^#### (?=[-\d])|^[*# ]{0,6}(?:final )?answer\** (?=\\\(|\$|[-\d(])`,
  'gimu',
);
const UNABLE = String.raw`\b(?:cannot|can['’]t|unable to|impossible to|not possible to|no way to)`;
/** "I cannot confirm that the answer is C" says nothing, up to the end of its clause. */
const DOUBTED = new RegExp(
  String.raw`(\bwhether\b|${UNABLE} (?:say|tell|know|decide|determine|confirm|verify|choose|select|pick)\b|是否|[无無]法|不能[确確判选選])(?:(?!\b(?:but|so|therefore)\b|\\boxed|所以|因此|\.(?!\d))[^,;:\n<但故]){1,200}`,
  'gi',
);
const SENTENCE_END = /(?<=[.!?][*)"]{0,2})(?<!(?:^|[\s(*])(?:[A-E]|approx|sq|i\.e|e\.g)\.\*{0,2})[ \t]+|\n/;
const CONCLUDES =
  /^\W*(?:thus|therefore|hence|so|finally|in conclusion|rounded|rounding)\b|^\W*(?:∴|因此|所以|故)|\\therefore/i;
const GOES_ON =
  /^[\W\d]*(?:but|wait|however|now|next|perhaps|maybe|suppose|assume|step|we need)\b|\blet(?:'s| me| us)?\b|[?:]\W*$/i;
const FINISHED = /(?:[.!]|\\\]|\\\)|\$|\*\*)[\s*)"]*$/;
/** Without a full stop, only a line such as `x = 12` or "So the area is 5 cm²" is taken for the end. */
const BARE_RESULT = /^[^-+*×=]{1,80}(?:[=≈]|\bis\b)[^-+*×=(]{0,30}(?:[\d}π°²]|\d ?[a-z]{1,12}| [A-E])$/;
/** An option at the very end, as in "B (12)", is as good as a full stop. */
const LABELLED_RESULT =
  /(?<![A-Za-z])[A-E](?: ?\([^(),]{1,20}\)|[.:,)] ?[\d.]+°?)$|\d°? ?\([A-E]\)$|[:为為是选選] ?[A-E]$/;
const BARE_ANSWER = /^[*(]*[A-Ea-e](?:[.):][^=]{0,30})?$/;
const BARE_NUMBER = /^[*$]*-?\d+(?:\.\d+)?°?[*$]*$/;
const EXPLAINS = /^\W*(?:explanation|reason|solution|because|since|here|the|to |we )/i;
/** "That is wrong" may also speak of an option, so it counts only right after the answer. */
const DISOWNED =
  /^[^.\n]{0,80}[.\n]\W*(?:(?:wait|but|no|oh|hmm|actually)\W+){0,2}(?:that|this)(?: answer| result)?(?: was| is|['’]s) (?:wrong|incorrect|a mistake)\b/i;
const RETRACTION = /\bI (?:was wrong|made an? (?:mistake|error))\b|\bscratch that\b/gi;
const COURTESY = /^\W*(?:let me know|(?:i )?hope|feel free|if you have any)/i;
const REMARK =
  /^\W*(?:note|indeed|(?:as a |to |we can )?(?:check|verif|confirm)|this (?:is consistent|makes sense|satisfies))/i;
const OPTION_LINE = /^[\s*(-]*[A-E][.):]/;

/** The passages that state a reply's answer, the most definite first. One that breaks off in its working has none. */
export function statementsOf(reply: string): AnswerPassage[] {
  const afterwards = afterThinking(reply);
  // A model may forget to close its thinking, and still end with its answer in tags.
  if (isStillThinking(afterwards) && !ENDS_WITH_ANSWER_TAG.test(afterwards.slice(-STATEMENT_LENGTH))) return [];
  const tail = foldWidth(afterwards.slice(-TAIL_LENGTH)).replace(/\r\n?/g, '\n');
  const spoken = withoutOptionLists(tail).replace(DOUBTED, '$1 … ');
  const tagged = lastTagged(spoken);
  if (tagged !== undefined) return inTags(tagged);
  return endsInOpenBox(spoken) ? [] : [...declared(spoken), ...closing(spoken)];
}

/** What follows the last opening tag, up to the next tag or the end. */
function lastTagged(text: string): string | undefined {
  const tags = [...text.matchAll(ANSWER_TAG)];
  return tags
    .flatMap(({ 0: tag, 1: isClosing, index }, place) =>
      isClosing ? [] : text.slice(index + tag.length, tags[place + 1]?.index),
    )
    .map((content) => content.replace(AFTER_LABEL, '').trim())
    .findLast((content) => content !== '');
}

/** A reply that was cut off while it boxed a new answer has withdrawn the earlier ones. */
function endsInOpenBox(text: string): boolean {
  const box = [...text.matchAll(BOX)].at(-1);
  const rest = box && text.slice(box.index + box[0].length);
  return rest !== undefined && !/\n\s*\S/.test(rest) && boxContent(rest) === undefined;
}

function afterThinking(reply: string): string {
  const parts = reply.split(THINKING_ENDS);
  const last = parts.at(-1) ?? '';
  if (parts.length === 1) return last;
  // Some models put their answer tags inside the thinking, and say nothing after it.
  if (last.trim() === '') return (parts.at(-2) ?? '').replace(THINKING_BEGINS, '');
  // Others give their answer first, and their reasons in a plain tag after it.
  const opened = THINKING_TOKEN_ENDS.test(reply) ? -1 : (parts.at(-2) ?? '').search(THINKING_BEGINS);
  return (parts.at(-2) ?? '').slice(0, Math.max(0, opened)) + last;
}

/** A tag opens thinking only at the start of a line. Within a sentence, the model merely mentions it. */
function isStillThinking(text: string): boolean {
  const at = text.search(THINKING_BEGINS);
  return at >= 0 && !/[\p{L},] ?[`"']?$/u.test(text.slice(Math.max(0, at - 3), at));
}

/** What the tags hold is final, even if it is "None". They may hold a whole solution. */
function inTags(text: string): AnswerPassage[] {
  if (endsInOpenBox(text)) return [];
  const content = text.replace(OTHER_TAG, ' ').trim();
  const whole: AnswerPassage[] = content.length <= STATEMENT_LENGTH ? [{ text: content, kind: 'marked' }] : [];
  const sentences = closing(`${content}</answer>`);
  return [...declared(content), ...(sentencesOf(content).length > 1 ? [...sentences, ...whole] : whole)];
}

/** Boxes and announcements that were not taken back, the latest first, since a model may change its mind. */
function declared(text: string): AnswerPassage[] {
  const passages = (opening: RegExp, kind: AnswerPassage['kind'], read: (rest: string) => string | undefined) =>
    [...text.matchAll(opening)].slice(-MAX_STATEMENTS).map(({ 0: words, index: at }) => {
      const from = at + words.length;
      return { at, statement: { text: read(text.slice(from, from + STATEMENT_LENGTH)) ?? '', kind } };
    });
  const withdrawnAt = [...text.matchAll(RETRACTION)].at(-1)?.index ?? -1;
  return [...passages(BOX, 'marked', boxContent), ...passages(ANNOUNCEMENT, 'announced', announced)]
    .filter(({ at }) => at > withdrawnAt && !DISOWNED.test(text.slice(at, at + STATEMENT_LENGTH)))
    .sort((a, b) => b.at - a.at)
    .map(({ statement }) => statement);
}

/** Undefined if the box is never closed. */
function boxContent(rest: string): string | undefined {
  let depth = 0;
  for (const { 0: mark, index } of rest.matchAll(/[{}]|<\|end_of_box\|>/g)) {
    depth += mark === '{' ? 1 : -1;
    if (depth < 0) return rest.slice(0, index);
  }
  return undefined;
}

function announced(rest: string): string {
  const [first = '', second = ''] = sentencesOf(rest.replace(/^[\s:*]+/, ''));
  const isNumberedWorking = /^\W*1\. .*\n\s*2\. /.test(rest);
  return isNumberedWorking || isListOfOptions(first, second) ? '' : first;
}

function closing(text: string): AnswerPassage[] {
  const sentences = sentencesOf(text)
    .filter((sentence) => !COURTESY.test(sentence))
    .map((sentence) => sentence.slice(-STATEMENT_LENGTH));
  if (breaksOff(text, sentences)) return [];
  const last = sentences.at(-1) ?? '';
  const conclusion = conclusionOf(sentences);
  const ranked = [
    conclusion ? undefined : answerBeforeReasons(text, sentences),
    REMARK.test(last) ? undefined : last,
    conclusion,
  ];
  return ranked.flatMap((sentence): AnswerPassage[] => (sentence ? [{ text: sentence, kind: 'closing' }] : []));
}

function breaksOff(text: string, sentences: string[]): boolean {
  const last = sentences.at(-1) ?? '';
  const isFinished =
    text.length <= BRIEF_REPLY ||
    /<\/answer>\s*$/i.test(text) ||
    [FINISHED, BARE_RESULT, LABELLED_RESULT, BARE_ANSWER].some((ending) => ending.test(last));
  return !isFinished || GOES_ON.test(last) || isListOfOptions(sentences.at(-2) ?? '', last);
}

/** A recent "Thus …" that no "But …" has taken back. */
function conclusionOf(sentences: string[]): string | undefined {
  const turn = sentences
    .slice(-CLOSING_SENTENCES)
    .findLast((sentence) => CONCLUDES.test(sentence) || GOES_ON.test(sentence));
  return turn && CONCLUDES.test(turn) ? turn : undefined;
}

/** The first sentence, if it is a bare answer such as "B" and the reasons follow it. */
function answerBeforeReasons(text: string, [first = '', second = '']: string[]): string | undefined {
  const isExplained = text.length <= BRIEF_REPLY || EXPLAINS.test(second);
  const isBare = BARE_ANSWER.test(first) || BARE_NUMBER.test(first);
  return isBare && isExplained && !isListOfOptions(first, second) ? first : undefined;
}

function isListOfOptions(line: string, next: string): boolean {
  return OPTION_LINE.test(line) && OPTION_LINE.test(next);
}

/** A displayed formula belongs to the sentence that leads up to it. */
function sentencesOf(text: string): string[] {
  return text
    .replace(OTHER_TAG, ' ')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n\s*/g, '\n')
    .replace(/\\\[[^[]{0,400}?\\\]|\$\$[^$]{0,400}\$\$/g, (formula) => formula.replaceAll('\n', ' '))
    .replace(/(?<=\bis:?|\bbe:?|\bare:?)\n/g, ' ')
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}
