import { BadgeCheck, UserCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Standing } from '../../core/audit/account/standing.ts';
import { describeTileStanding, type Tile } from '../../core/overlay/tile.ts';

const MEANINGS: Record<Standing, string> = {
  verified: 'The labels prove the key, and say just what the page says.',
  approved: "The labels prove the key. A person's approval closes their gaps.",
  proved: 'The labels prove the key, but they may not say what the page says.',
  open: 'The labels do not prove the key.',
};

export function StandingBadge({ standing, gaps }: Pick<Tile, 'standing' | 'gaps'>): ReactNode {
  return (
    <span className={`badge standing ${standing ?? 'note'}`} title={standing ? MEANINGS[standing] : undefined}>
      {standing === 'verified' && <BadgeCheck />}
      {standing === 'approved' && <UserCheck />}
      {describeTileStanding({ standing, gaps })}
    </span>
  );
}
