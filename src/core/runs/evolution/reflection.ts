import type { Message, Question } from '../../chat/chat.ts';
import { fillPrompt } from '../../chat/prompts.ts';
import { letteredChoices } from '../../problem/fields.ts';
import { readLiterals } from '../formalizer/read-literals.ts';
import type { Objective, Rollout } from './step.ts';

const TRACE_CHARACTERS = 4000;
const SHORTEST_TRACE = 1000;

interface Room {
  traceCharacters: number;
  images: number;
}

const READERS: Partial<Record<Objective, string>> = {
  solver:
    'A symbolic solver reads the description, and sees neither the diagram nor the question. It needs every given, and exactly one Find.',
  jaccard:
    "A program compares the description with an annotator's literals for the diagram and the question. A literal that is missing and one that is extra cost the same.",
};
const LANGUAGE = `No model reads it. Only literals count, one on each line, such as Equals(LengthOf(Line(A, B)), 2x+1), with the diagram's names for points. Prose is ignored, and no predicate exists but those below. The describing model does not get this list, so the policy must teach it what it needs.

{{predicates}}`;

/** Where a program reads the descriptions, the reflector is told so. It would otherwise ask for prose. */
export function withReader(prompt: string, objective: Objective): string {
  const reader = READERS[objective];
  return reader ? `${prompt}\n\n${reader} ${fillPrompt(LANGUAGE)}` : prompt;
}

/** When the server refuses it, it loses images, then the middles of traces, then half of its failures at a time. */
export function reflectionQuestion(
  prompt: string,
  policy: string,
  failures: Rollout[],
  room: Room = { traceCharacters: TRACE_CHARACTERS, images: Infinity },
): Question {
  const illustrated = failures.filter(({ picture }) => picture).slice(0, room.images);
  const parts: Message['parts'] = [prompt, `The current policy:\n<current>\n${policy}\n</current>`];
  for (const [index, failure] of failures.entries()) {
    parts.push(`## Failure ${index + 1}`);
    if (failure.picture && illustrated.includes(failure)) parts.push(failure.picture);
    parts.push(describeFailure(failure, room.traceCharacters));
  }
  const smaller = (kept: Rollout[], change: Partial<Room> = {}): Question =>
    reflectionQuestion(prompt, policy, kept, { ...room, ...change });
  return {
    messages: [{ role: 'user', parts }],
    shrink(refusal) {
      if (refusal.kind === 'images')
        return refusal.most < illustrated.length ? smaller(failures, { images: refusal.most }) : undefined;
      const canCutTraces =
        room.traceCharacters > SHORTEST_TRACE && failures.some(({ trace }) => trace.length > SHORTEST_TRACE);
      if (canCutTraces) return smaller(failures, { traceCharacters: SHORTEST_TRACE });
      return failures.length > 1 ? smaller(failures.slice(0, failures.length >> 1)) : undefined;
    },
  };
}

function describeFailure(
  { text, choices, description, trace, prediction, gold, feedback }: Rollout,
  traceCharacters: number,
): string {
  const fields = {
    Question: text,
    Options: letteredChoices(choices).join('  '),
    'Description under the policy': abridged(description, 2 * traceCharacters) || '(empty)',
    Reasoning: abridged(trace, traceCharacters),
    Predicted: prediction,
    Right: gold,
    'Symbolic checks': feedback.map((line) => `\n- ${line}`).join(''),
  };
  return Object.entries(fields)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n\n');
}

function abridged(text: string, characters: number): string {
  return text.length <= characters ? text : `${text.slice(0, characters / 2)}\n[…]\n${text.slice(-characters / 2)}`;
}

const FENCED = /^(`{3,})[\w-]*\n([\s\S]*)\n\1$/;
/** A tag in backticks is only spoken of. */
const TAG = /(?<!(?<!`)`)<policy>|<\/policy>(?!`(?!`))/g;
const HEADING =
  /^[#*_ \d.]*(?:here is )?(?:the |my )?(?:complete )?(?:new|revised|improved|updated|better) policy[*_ ]*(?::[*_ ]*|$)/gim;

/**
 * The policy between its tags. A model that forgot them may give it after an opening tag, after a heading, or in its one
 * outermost fence, but these count only in a reply that was not cut off. Fences inside a policy are part of it.
 */
export function readReflection(reply: string, isTruncated = false): { diagnosis: string; policy: string | undefined } {
  const tags = [...reply.matchAll(TAG)];
  const after = ({ 0: text, index }: RegExpExecArray): number => index + text.length;
  const candidates = tags
    .flatMap((tag, place) => {
      const next = tags[place + 1];
      const beginsLine = /(?:^|[\n:])[ *]*$/.test(reply.slice(Math.max(0, tag.index - 8), tag.index));
      const isWhole = next ? next[0] === '</policy>' : !isTruncated && beginsLine;
      const body = reply.slice(after(tag), next?.index).trim();
      return tag[0] === '<policy>' && isWhole ? [{ start: tag.index, policy: unfenced(body) ?? body }] : [];
    })
    .reverse();
  const heading = [...reply.matchAll(HEADING)].at(-1);
  if (!isTruncated && tags.length === 0) {
    const fence = reply.search(/^```/m);
    const body = reply.slice(heading ? after(heading) : fence).trim();
    const inFence = unfenced(body.slice(0, body.lastIndexOf('```') + 3));
    const policy = heading ? (inFence ?? body) : fence >= 0 && inFence;
    if (policy) candidates.push({ start: heading?.index ?? fence, policy });
  }
  const found = candidates.find(({ policy }) => isInstruction(policy));
  return { diagnosis: reply.slice(0, found?.start).trim(), policy: found?.policy };
}

/** Neither the words between two tags that are spoken of, nor a quoted description. */
function isInstruction(text: string): boolean {
  const hasWords = (line: string): boolean => /\p{L}{2}/u.test(line) && readLiterals(line).length === 0;
  return text !== 'and' && text.split('\n').some(hasWords);
}

/** Undefined unless one fence wraps the whole text. Two blocks with prose between them begin and end like one. */
function unfenced(text: string): string | undefined {
  const [, marks = '', inner] = FENCED.exec(text) ?? [];
  const firstInner = inner?.split('\n').find((line) => line.startsWith(marks));
  return firstInner?.trim() === marks ? undefined : inner?.trim();
}
