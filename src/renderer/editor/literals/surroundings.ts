import type { SupportKind } from '../../../core/audit/account/entries.ts';
import type { Literal } from '../../../core/problem/formalization.ts';
import { describeOrigin, originOf } from '../../../core/problem/origins.ts';
import { quoted } from '../../../core/solver/reading/entries.ts';
import { originsOn, supportOf, unseenOn, useAccount } from '../../state/account.ts';
import { useEditor, working } from '../../state/editor.ts';
import { usePreferences } from '../../state/preferences.ts';
import { useVerdict } from '../../state/verdict.ts';

/** What the editor knows from outside its own text. Literals are named by their text, which survives edits around them. */
export interface Surroundings {
  keypoints: string[];
  clashing: string[];
  unused: string[];
  /** Open comments and the solver's remarks, by literal. */
  remarks: [literal: string, message: string][];
  /** Those that the page does not bear out, and those that a machine wrote and no person has seen. */
  unsupported: string[];
  unseen: string[];
  /** What each rests on and who made it, in words. */
  sources: [literal: string, description: string][];
  showsMath: boolean;
}

const SUPPORTS: Record<SupportKind, string> = {
  stated: 'The question states this.',
  printed: 'The diagram prints this.',
  drawn: 'The drawing bears this out.',
  idle: '',
  unchecked: 'There is no picture to check this against.',
  unsupported: 'Nothing on the page was found to say this.',
};

/** A note that stands under its literal need not quote it. */
function remarkOn(literal: string, message: string): [string, string] {
  return [literal, message.replace(quoted(literal), 'This')];
}

export function currentSurroundings(): Surroundings {
  const { result } = useVerdict.getState();
  const texts = result?.solved.literals.map(({ text }) => text) ?? [];
  const textsAt = (indices: number[] = []): string[] => indices.flatMap((index) => texts[index] ?? []);
  const used = textsAt(result?.verdict.usedLiterals);
  const notes = (result?.verdict.notes ?? []).flatMap(({ kind, literal, message }): Surroundings['remarks'] =>
    literal === undefined || kind === 'malformed' ? [] : [remarkOn(texts[literal] ?? '', message)],
  );
  const comments = (useEditor.getState().open?.comments ?? []).flatMap(
    ({ pin, author, text, resolvedBy }): Surroundings['remarks'] =>
      pin?.kind === 'literal' && resolvedBy === null ? [[pin.target, `${author}: ${text}`]] : [],
  );
  const { open } = useEditor.getState();
  const account = useAccount.getState();
  const origins = open ? originsOn(open) : {};
  const sourceOf = (literal: Literal): string => {
    const [support, origin] = [supportOf(literal.text), originOf(origins, literal)];
    return [support && SUPPORTS[support.kind], `It comes ${describeOrigin(origin)}.`, origin.reason]
      .filter(Boolean)
      .join(' ');
  };
  return {
    unsupported: account.gaps.flatMap(({ literal = -1 }) => account.result?.figure.literals[literal]?.text ?? []),
    unseen: open ? unseenOn(open).literals.map(({ text }) => text) : [],
    sources: working().literals.map((literal) => [literal.text, sourceOf(literal)]),
    keypoints: working().points.map(({ name }) => name),
    clashing: textsAt(result?.verdict.clashingLiterals),
    unused: result?.verdict.status === 'solved' ? texts.filter((text) => !used.includes(text)) : [],
    remarks: [...comments, ...notes],
    showsMath: usePreferences.getState().readings,
  };
}
