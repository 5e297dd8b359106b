import type { ReactNode } from 'react';
import { usePreferences } from '../state/preferences.ts';

const KEY_STEP = 16;

/** For each pane: its axis, whether it grows with the pointer or against it, and its limits. */
const PANES = {
  listWidth: { label: 'Width of the problem list', axis: 'clientX', sign: 1, least: 180, most: 480 },
  sideWidth: { label: 'Width of the literals', axis: 'clientX', sign: -1, least: 380, most: 900 },
  panelHeight: { label: 'Height of the panel', axis: 'clientY', sign: -1, least: 120, most: 900 },
} as const;

export function Splitter({ pane }: { pane: keyof typeof PANES }): ReactNode {
  const { label, axis, sign, least, most } = PANES[pane];
  const size = usePreferences((state) => state[pane]);
  const resize = (to: number): void => void usePreferences.setState({ [pane]: Math.min(most, Math.max(least, to)) });
  return (
    <hr
      className={`splitter ${axis}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === 'clientX' ? 'vertical' : 'horizontal'}
      aria-valuenow={size}
      aria-valuemin={least}
      aria-valuemax={most}
      onKeyDown={(event) => {
        const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
        if (!direction) return;
        event.preventDefault();
        resize(size + sign * direction * KEY_STEP);
      }}
      onPointerDown={(press) => {
        const handle = press.currentTarget;
        press.preventDefault();
        handle.setPointerCapture(press.pointerId);
        handle.onpointermove = (move) => resize(size + sign * (move[axis] - press[axis]));
        handle.onlostpointercapture = () => {
          handle.onpointermove = null;
        };
      }}
    />
  );
}
