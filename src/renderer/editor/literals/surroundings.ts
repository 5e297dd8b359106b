import { quoted } from '../../../core/solver/reading/entries.ts';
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
  showsMath: boolean;
}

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
  return {
    keypoints: working().points.map(({ name }) => name),
    clashing: textsAt(result?.verdict.clashingLiterals),
    unused: result?.verdict.status === 'solved' ? texts.filter((text) => !used.includes(text)) : [],
    remarks: [...comments, ...notes],
    showsMath: usePreferences.getState().readings,
  };
}
