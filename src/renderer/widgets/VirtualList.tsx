import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';

interface Props {
  label: string;
  count: number;
  rowHeight: number;
  /** Kept in view. */
  current?: number;
  children(index: number): ReactNode;
}

/** Only the rows in view exist, so the length costs nothing. */
export function VirtualList({ label, count, rowHeight, current = -1, children }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
  });
  useEffect(() => {
    // Scrolling forces a layout, so it waits for the frame, when the rest of the page has changed too.
    const frame = requestAnimationFrame(() => current >= 0 && list.scrollToIndex(current));
    return () => cancelAnimationFrame(frame);
  }, [list, current]);
  return (
    <div className="virtual-list" ref={scroller}>
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li key={index} style={{ top: start, height: rowHeight }}>
            {children(index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
