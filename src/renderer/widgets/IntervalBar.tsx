import type { ReactNode } from 'react';
import { percent } from '../../core/common/numbers.ts';

/** A share as a dot on a scale from 0 to 1, with its 95% interval as a line through it. */
export function IntervalBar({
  value,
  interval: [low, high],
}: {
  value: number | null;
  interval: [number, number];
}): ReactNode {
  return (
    <span className="interval" title={`95% interval: ${percent(low)} to ${percent(high)}`}>
      <b className="figure">{percent(value)}</b>
      {value !== null && (
        <>
          <span className="scale">
            <span className="reach" style={{ left: percent(low), width: percent(high - low) }} />
            <span className="dot" style={{ left: percent(value) }} />
          </span>
          <small className="figure">{`${Math.round(100 * low)}–${Math.round(100 * high)}`}</small>
        </>
      )}
    </span>
  );
}
