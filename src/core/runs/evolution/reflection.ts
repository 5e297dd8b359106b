import type { Message, Question } from '../../chat/chat.ts';
import { letteredChoices } from '../../problem/fields.ts';
import type { Rollout } from './step.ts';

const TRACE_CHARACTERS = 4000;
const SHORTEST_TRACE = 1000;

interface Room {
  traceCharacters: number;
  images: number;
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

/**
 * The policy between its tags or, from a model that forgot them, in its one outermost fence. Fences inside a policy
 * are part of it. The diagnosis may mention the tags, so the last opening one counts.
 */
export function readReflection(reply: string): { diagnosis: string; policy: string | undefined } {
  const end = reply.lastIndexOf('</policy>');
  const tagged = end < 0 ? -1 : reply.lastIndexOf('<policy>', end);
  const fence = reply.includes('<policy>') ? -1 : reply.search(/^```/m);
  const start = tagged >= 0 ? tagged : fence;
  const body = (
    tagged >= 0 ? reply.slice(tagged + '<policy>'.length, end) : reply.slice(fence, reply.lastIndexOf('```') + 3)
  ).trim();
  const policy = start < 0 ? undefined : (unfenced(body) ?? (tagged >= 0 ? body : undefined));
  return policy && /\p{L}{2}/u.test(policy) && policy !== 'and'
    ? { diagnosis: reply.slice(0, start).trim(), policy }
    : { diagnosis: reply.trim(), policy: undefined };
}

/** Undefined unless one fence wraps the whole text. Two blocks with prose between them begin and end like one. */
function unfenced(text: string): string | undefined {
  const [, marks = '', inner] = FENCED.exec(text) ?? [];
  const firstInner = inner?.split('\n').find((line) => line.startsWith(marks));
  return firstInner?.trim() === marks ? undefined : inner?.trim();
}
