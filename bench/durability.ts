import { ACTIVITIES, type Kill, killRepeatedly } from './durability/kills.ts';
import type { Figure } from './figure.ts';

/** Each on a workspace of its own, so that checking it after every kill stays quick. */
const SEEDS = [1, 2, 3, 4, 5];
const KILLS_A_SEED = 40;

export async function benchDurability(_data: string): Promise<Figure[]> {
  const kills: Kill[] = [];
  let edits = 0;
  for (const seed of SEEDS) {
    const series = await killRepeatedly(seed, KILLS_A_SEED);
    kills.push(...series.kills);
    edits += series.edits;
  }
  const faults = [...new Set(kills.flatMap((kill) => kill.faults))];
  for (const fault of faults) console.error(fault);
  return [
    ...ACTIVITIES.map((activity) => {
      const during = kills.filter((kill) => kill.activity === activity);
      const cutShort = during.filter((kill) => kill.wasCutShort).length;
      return { measure: `Kills during ${activity}`, ours: `${during.length}, ${cutShort} of them in mid-work` };
    }),
    { measure: 'Acknowledged edits', ours: String(edits) },
    {
      measure: `Faults after ${kills.length} kills`,
      ours: String(faults.length),
      target: { text: '0', met: faults.length === 0 },
    },
  ];
}
