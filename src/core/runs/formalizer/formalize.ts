import { type Ask, type Message, type Question, userMessage } from '../../chat/chat.ts';
import { omit } from '../../common/lists.ts';
import { diagnose } from '../../language/diagnose.ts';
import { unreadParts } from '../../parsers/text/parse-text.ts';
import { preformalize } from '../../parsers/text/preformalize.ts';
import { type Formalization, type Literal, literalTexts } from '../../problem/formalization.ts';
import type { TintedDiagram } from '../../regions/shapes.ts';
import { similarity } from '../../similarity/similarity.ts';
import { solverInput } from '../../solver/input.ts';
import type { SolverInput, Verdict } from '../../solver/verdict.ts';
import { LITERALS_SCHEMA, readLiterals } from './read-literals.ts';
import type { Stage } from './stages.ts';

const MOST_OBJECTIONS = 12;

/** It has no place for the choices or the answer. */
export interface FormalizerInput {
  text: string;
  image: string | undefined;
  /** Gives the keypoints, the strokes and the diagram's literals. Its other literals are not read. */
  diagram: TintedDiagram;
}

export interface FormalizerSettings {
  without: readonly Stage[];
  /** How often objections may go back to the model. */
  rounds: number;
  prompts: { formalize: string; repair: string };
}

export interface Round {
  /** Absent for the draft. */
  call?: string;
  truncated?: boolean;
  literals: string[];
  objections: string[];
}

export interface Formalized {
  formalization: Formalization;
  verdict: Verdict;
  rounds: Round[];
}

/** AutoGPS's formalizer: annotate, draft, align, validate. */
export async function formalize(
  { text, image, diagram }: FormalizerInput,
  { without, rounds: mostRepairs, prompts }: FormalizerSettings,
  ask: Ask,
  solve: (input: SolverInput) => Promise<Verdict>,
): Promise<Formalized> {
  const isOn = (stage: Stage): boolean => !without.includes(stage);
  const judge = async (
    formalization: Formalization,
  ): Promise<Omit<Formalized, 'rounds'> & Pick<Round, 'objections'>> => {
    const verdict = await solve(solverInput(formalization));
    return { formalization, verdict, objections: objectionsTo(formalization, verdict) };
  };
  const draft = isOn('preformalization') ? preformalize(text, diagram) : { ...omit(diagram, ['tints']), literals: [] };
  let latest = await judge(draft);
  const rounds: Round[] = isOn('preformalization')
    ? [{ literals: literalTexts(draft), objections: latest.objections }]
    : [];

  const picture = image === undefined ? undefined : { image, points: isOn('annotation') ? diagram.points : undefined };
  const unread = isOn('preformalization') ? unreadParts(text) : [];
  const opening = userMessage(
    prompts.formalize,
    picture,
    `Question: ${text}`,
    ...briefing(draft, isOn('annotation') || isOn('preformalization')),
    unread.length > 0
      ? `The draft has nothing yet for these parts of the question:\n${unread.map((part) => `- ${part}`).join('\n')}`
      : '',
  );
  const exchanges: Message[] = [];
  const mostCalls = isOn('alignment') ? 1 + (isOn('validation') ? mostRepairs : 0) : 0;
  for (let calls = 0; calls < mostCalls; calls++) {
    const { call, text: reply, truncated } = await ask(conversation(opening, [...exchanges]));
    const literals = readLiterals(reply);
    // A reply with nothing in it does not undo what there is.
    if (literals.length > 0) latest = await judge({ ...draft, literals: withOrigins(literals, draft) });
    const objections = [
      ...(truncated ? ['The reply ran out of tokens. Keep it shorter.'] : []),
      ...(literals.length > 0 ? latest.objections : ['The reply holds no literals.']),
    ];
    rounds.push({ call, truncated, literals, objections });
    if (objections.length === 0) break;
    exchanges.push(
      { role: 'assistant', parts: [JSON.stringify({ literals })] },
      { role: 'user', parts: [`${prompts.repair}\n\n${objections.map((objection) => `- ${objection}`).join('\n')}`] },
    );
  }
  return { formalization: latest.formalization, verdict: latest.verdict, rounds };
}

/** A goal that merely does not follow is no objection: asking for more would invite invented givens. */
export function objectionsTo(formalization: Formalization, verdict: Verdict): string[] {
  const texts = literalTexts(formalization);
  const keypoints = new Set(formalization.points.map(({ name }) => name));
  // Literals that follow an impossible textbook figure are right as they are.
  const isTextbook = verdict.notes.some(({ kind }) => kind === 'impossible-figure');
  const ofLiterals = texts.flatMap((text) =>
    diagnose(text, keypoints)
      .filter(({ severity }) => severity === 'error' || (verdict.status !== 'solved' && !isTextbook))
      .map(({ message }) => `${text}: ${message}`),
  );
  const isRefused = (verdict.status === 'inconsistent' && !isTextbook) || verdict.status === 'invalid';
  return [...new Set([...(isRefused ? [verdict.message] : []), ...ofLiterals])].slice(0, MOST_OBJECTIONS);
}

function briefing(draft: Formalization, namesPoints: boolean): string[] {
  const listed = (title: string, origin: Literal['origin']): string => {
    const texts = draft.literals.filter((literal) => literal.origin === origin).map((literal) => literal.text);
    return texts.length > 0 ? `${title}:\n${texts.join('\n')}` : '';
  };
  const points = draft.points.map(({ name, x, y }) => `${name} (${Math.round(x)}, ${Math.round(y)})`).join(', ');
  return [
    namesPoints && points ? `Points, in pixels from the top left: ${points}` : '',
    listed('Draft, from the diagram', 'diagram'),
    listed('Draft, from the question', 'text'),
  ];
}

/** A conversation that is too long forgets its oldest repairs. */
function conversation(opening: Message, exchanges: Message[]): Question {
  return {
    messages: [opening, ...exchanges],
    schema: LITERALS_SCHEMA,
    shrink: ({ kind }) =>
      kind === 'too-long' && exchanges.length > 2 ? conversation(opening, exchanges.slice(2)) : undefined,
  };
}

/** Goals, and what the text parser read too, are the question's. */
function withOrigins(texts: string[], draft: Formalization): Literal[] {
  const literals = texts.map((text): Literal => ({ text, origin: 'diagram' }));
  const fromText = { points: [], literals: draft.literals.filter(({ origin }) => origin === 'text') };
  const isFromText = (literal: Literal): boolean =>
    /^(?:find|determine|prove)/i.test(literal.text) ||
    similarity({ points: [], literals: [literal] }, fromText, 'canonical').shared > 0;
  return literals.map((literal) => (isFromText(literal) ? { ...literal, origin: 'text' } : literal));
}
