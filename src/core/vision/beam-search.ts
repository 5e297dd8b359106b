const BEAM = 8;
const NEGLIGIBLE = 0.001;

/** CTC beam search: each text with its probability, the likeliest first. In a frame, the space is CTC's blank. */
export function likelyLabels(frames: readonly Map<string, number>[]): [label: string, chance: number][] {
  // A label's paths that end in a blank are kept apart: only after one does a repeated character count twice.
  let beam: [string, { ended: number; open: number }][] = [['', { ended: 1, open: 0 }]];
  for (const frame of frames) {
    const next = new Map<string, { ended: number; open: number }>();
    const add = (label: string, state: 'ended' | 'open', chance: number): void => {
      if (chance === 0) return;
      const paths = next.get(label) ?? { ended: 0, open: 0 };
      paths[state] += chance;
      next.set(label, paths);
    };
    for (const [character, chance] of frame) {
      if (character !== ' ' && chance < NEGLIGIBLE) continue;
      for (const [label, { ended, open }] of beam) {
        if (character === ' ') add(label, 'ended', (ended + open) * chance);
        else if (label.endsWith(character)) {
          add(label, 'open', open * chance);
          add(label + character, 'open', ended * chance);
        } else add(label + character, 'open', (ended + open) * chance);
      }
    }
    beam = [...next].sort(([, a], [, b]) => b.ended + b.open - a.ended - a.open).slice(0, BEAM);
  }
  return beam.map(([label, { ended, open }]) => [label, ended + open]);
}
