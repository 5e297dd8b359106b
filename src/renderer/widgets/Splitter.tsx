import type { ReactNode } from 'react';
import { usePreferences } from '../state/preferences.ts';

const KEY_STEP_PX = 16;

/** For each pane: its axis, whether it grows with the pointer or against it, and its limits. */
const PANES = {
  listWidth: { label: 'Width of the problem list', axis: 'clientX', sign: 1, least: 180, most: 480 },
  sideWidth: { label: 'Width of the literals', axis: 'clientX', sign: -1, least: 380, most: 900 },
  panelShare: { label: 'Height of the panel', axis: 'clientY', sign: -1, least: 12, most: 65 },
} as const;

export function Splitter({ pane }: { pane: keyof typeof PANES }): ReactNode {
  const { label, axis, sign, least, most } = PANES[pane];
  const size = usePreferences((state) => state[pane]);
  const moveBy = (pixels: number): void => {
    const to = size + sign * pixels * (pane === 'panelShare' ? 100 / innerHeight : 1);
    usePreferences.setState({ [pane]: Math.min(most, Math.max(least, to)) });
  };
  return (
    <hr
      className={`splitter ${axis}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === 'clientX' ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round(size)}
      aria-valuemin={least}
      aria-valuemax={most}
      onKeyDown={(event) => {
        const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
        if (!direction) return;
        event.preventDefault();
        moveBy(direction * KEY_STEP_PX);
      }}
      onPointerDown={(press) => {
        const handle = press.currentTarget;
        press.preventDefault();
        handle.setPointerCapture(press.pointerId);
        handle.onpointermove = (move) => moveBy(move[axis] - press[axis]);
        handle.onlostpointercapture = () => {
          handle.onpointermove = null;
        };
      }}
    />
  );
}
