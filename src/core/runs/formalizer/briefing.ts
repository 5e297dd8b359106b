import type { View } from '../../chat/chat.ts';
import { unreadParts } from '../../parsers/text/parse-text.ts';
import type { Formalization, Literal } from '../../problem/formalization.ts';
import { isSaidBy, wholeLinesOf } from './lines.ts';
import { describePlace, sizeOf } from './view.ts';

/** What the model is told of the picture, so that it takes nothing that was added for a part of the problem. */
export function describePicture(view: View | undefined): string {
  if (!view) return 'This problem has no picture.';
  const { width, height } = sizeOf(view);
  const names = view.added.map(({ name }) => name).join(', ');
  const added = names
    ? `These names were added to it in green, each with a green dot: ${names}. They are not part of the problem. Where a printed letter stands at the same point, that is its true name.`
    : 'Nothing was added to it.';
  return `The picture is ${width} pixels wide and ${height} high. ${added}`;
}

export function describeKeypoints({ points }: Formalization, view: View | undefined): string {
  const places = points.map((point) => `${point.name} ${describePlace(view, point)}`);
  return places.length > 0 ? `Points, in pixels from the top left: ${places.join(', ')}` : 'No points are placed yet.';
}

export function describeDraft(question: string, draft: Formalization): string[] {
  const lines = wholeLinesOf(draft);
  const listed = (title: string, texts: string[]): string => (texts.length > 0 ? `${title}:\n${texts.join('\n')}` : '');
  const from = (origin: Literal['origin']): string[] =>
    draft.literals.filter((literal) => literal.origin === origin && !isSaidBy(lines, literal)).map(({ text }) => text);
  return [
    lines.length > 0 ? `Lines: ${JSON.stringify(lines)}` : '',
    listed('Draft, from the diagram', from('diagram')),
    listed('Draft, from the question', from('text')),
    listed(
      'The draft has nothing yet for these parts of the question',
      unreadParts(question).map((part) => `- ${part}`),
    ),
  ];
}
