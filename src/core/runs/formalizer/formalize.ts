import type { AccountInput } from '../../audit/account/account.ts';
import type { Account } from '../../audit/account/entries.ts';
import { lacksSupport } from '../../audit/account/entries.ts';
import { type Ask, type Message, type Question, userMessage } from '../../chat/chat.ts';
import { omit, uniqueBy } from '../../common/lists.ts';
import type { Box } from '../../geometry/boxes.ts';
import { preformalize } from '../../parsers/text/preformalize.ts';
import { type Formalization, literalTexts } from '../../problem/formalization.ts';
import type { TintedDiagram } from '../../regions/shapes.ts';
import { solverInput } from '../../solver/input.ts';
import type { SolverInput, Verdict } from '../../solver/verdict.ts';
import type { Reading } from '../../vision/reading.ts';
import { describeDraft, describeKeypoints, describePicture } from './briefing.ts';
import { corrected } from './correction.ts';
import { gapObjections, type Objection, solverObjections } from './objections.ts';
import { CORRECTION_SCHEMA, readCorrection } from './read-correction.ts';
import type { Stage } from './stages.ts';
import { viewOf } from './view.ts';

const MOST_OBJECTIONS = 12;

/** It has no place for the choices or the answer. */
export interface FormalizerInput {
  text: string;
  /** `content` is the part of the image that is not blank. */
  picture?: { image: string; content: Box; reading?: Reading };
  /** Gives the keypoints, the strokes and the diagram's literals. Its other literals are not read. */
  diagram: TintedDiagram;
}

export interface FormalizerSettings {
  without: readonly Stage[];
  /** How often objections may go back to the model. */
  rounds: number;
  prompts: { formalize: string; repair: string };
}

export interface FormalizerTools {
  ask: Ask;
  solve(input: SolverInput): Promise<Verdict>;
  account(input: AccountInput): Promise<Account>;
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
  { text, picture, diagram }: FormalizerInput,
  { without, rounds: mostRepairs, prompts }: FormalizerSettings,
  { ask, solve, account: accountFor }: FormalizerTools,
): Promise<Formalized> {
  const isOn = (stage: Stage): boolean => !without.includes(stage);
  const hasDraft = isOn('preformalization');
  const reading = picture?.reading;
  const view = picture && viewOf(picture.content, isOn('annotation') ? diagram.points : [], reading);
  const judge = async (
    formalization: Formalization,
    isAccounted: boolean,
  ): Promise<Omit<Formalized, 'rounds'> & { objections: Objection[] }> => {
    const verdict = await solve(solverInput(formalization));
    const page = { text, formalization, reading, isTextOnly: !picture };
    const account = isAccounted ? await accountFor(page) : undefined;
    const objections = solverObjections(formalization, verdict, account);
    if (!account) return { formalization, verdict, objections };
    objections.push(...gapObjections(page, verdict, account, view));
    return { formalization: withQuestionOrigins(formalization, account, diagram), verdict, objections };
  };
  const draft = hasDraft ? preformalize(text, diagram) : { ...omit(diagram, ['tints']), literals: [] };
  let latest = await judge(draft, false);
  const rounds: Round[] = hasDraft ? [{ literals: literalTexts(draft), objections: textsOf(latest.objections) }] : [];

  const opening = userMessage(
    prompts.formalize,
    picture && { image: picture.image, view },
    describePicture(view),
    `Question: ${text}`,
    picture && (isOn('annotation') || hasDraft) ? describeKeypoints(draft, view) : '',
    ...(hasDraft ? describeDraft(text, draft) : []),
  );
  const exchanges: Message[] = [];
  const [replies, heard] = [new Set<string>(), new Set<string | undefined>()];
  const mostCalls = isOn('alignment') ? 1 + (isOn('validation') ? mostRepairs : 0) : 0;
  for (let calls = 0; calls < mostCalls; calls++) {
    const { call, text: reply, truncated } = await ask(conversation(opening, [...exchanges]));
    const { unread, ...correction } = readCorrection(reply);
    const { literals } = correction;
    // A reply with nothing in it does not undo what there is. Gaps quote the parsers, so a model that is to read the
    // problem without their draft gets none.
    if (literals.length > 0)
      latest = await judge(corrected(latest.formalization, correction, view, reading?.points ?? []), hasDraft);
    const found: Objection[] = [
      ...(truncated ? [{ text: 'The reply ran out of tokens. Keep it shorter.' }] : []),
      ...unread.map((fault) => ({ text: fault })),
      ...(literals.length > 0 ? latest.objections : [{ text: 'The reply holds no literals.' }]),
    ];
    const fresh = uniqueBy(found, (each) => each.doubt ?? each.text)
      .filter(({ doubt }) => doubt === undefined || !heard.has(doubt))
      .slice(0, MOST_OBJECTIONS);
    for (const { doubt } of fresh) heard.add(doubt);
    const objections = textsOf(fresh);
    rounds.push({ call, truncated, literals, objections });
    const said = JSON.stringify([latest.formalization.points, latest.formalization.lines, literals.toSorted()]);
    if (objections.length === 0 || replies.has(said)) break;
    replies.add(said);
    exchanges.push(
      { role: 'assistant', parts: [JSON.stringify(correction)] },
      { role: 'user', parts: [`${prompts.repair}\n\n${objections.map((objection) => `- ${objection}`).join('\n')}`] },
    );
  }
  return { formalization: latest.formalization, verdict: latest.verdict, rounds };
}

function textsOf(objections: Objection[]): string[] {
  return [...new Set(objections.map(({ text }) => text))].slice(0, MOST_OBJECTIONS);
}

/** A conversation that is too long forgets its oldest repairs. */
function conversation(opening: Message, exchanges: Message[]): Question {
  return {
    messages: [opening, ...exchanges],
    schema: CORRECTION_SCHEMA,
    shrink: ({ kind }) =>
      kind === 'too-long' && exchanges.length > 2 ? conversation(opening, exchanges.slice(2)) : undefined,
  };
}

/** A new literal that the picture does not show is the question's, if that states it or has words that were not read. */
function withQuestionOrigins(
  figure: Formalization,
  { supports, gaps }: Account,
  diagram: Formalization,
): Formalization {
  const hasUnreadWords = gaps.some(({ kind }) => kind === 'unread-clause');
  const literals = figure.literals.map((literal, index) => {
    const { kind, boxes = [] } = supports[index] ?? {};
    const isAsked = kind === 'stated' ? boxes.length === 0 : lacksSupport(supports[index]) && hasUnreadWords;
    const isDrawn =
      /^PointLiesOn/.test(literal.text) ||
      diagram.literals.some(({ text, origin }) => origin === 'diagram' && text === literal.text);
    return isAsked && !isDrawn ? { ...literal, origin: 'text' as const } : literal;
  });
  return { ...figure, literals };
}
