import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { usePreferences } from '../state/preferences.ts';
import { GRID_ID } from './commands.ts';
import { useGallery } from './selection.ts';
import { CAPTION_HEIGHT, TileView, tileId } from './TileView.tsx';
import { useChecking } from './tiles.ts';

const DIAGRAM_SHAPE = 0.72;
/** Browsers cut an element off near this height, so a very long list gets more columns. */
const MOST_HEIGHT = 16e6;

/** Only the rows in view exist, so the length costs nothing. */
export function Grid({ keys }: { keys: number[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const resizing = new ResizeObserver(() => setRoom({ width: element.clientWidth, height: element.clientHeight }));
    resizing.observe(element);
    // The focus stays in a filter that is being changed.
    if (!document.activeElement?.closest('.filters')) element.focus();
    return () => resizing.disconnect();
  }, []);

  const wanted = usePreferences((state) => state.tileWidth);
  const heightWith = (columns: number): number => Math.round((DIAGRAM_SHAPE * room.width) / columns) + CAPTION_HEIGHT;
  let columns = Math.max(1, Math.round(room.width / wanted));
  while ((keys.length / columns) * heightWith(columns) > MOST_HEIGHT) columns++;
  const [width, height] = [Math.floor(room.width / columns), heightWith(columns)];
  const rowsInView = Math.max(1, Math.floor(room.height / height));
  useEffect(() => useGallery.setState({ columns, rowsInView }), [columns, rowsInView]);

  const rows = useVirtualizer({
    count: room.width > 0 ? Math.ceil(keys.length / columns) : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 1,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows keep their first height until they are told
  useLayoutEffect(() => rows.measure(), [rows, height]);
  const cursor = useGallery((state) => state.cursor);
  useEffect(() => {
    const element = scroller.current as HTMLElement;
    const top = Math.floor(cursor / columns) * height;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + height - element.clientHeight));
  }, [cursor, columns, height]);

  const shown = rows
    .getVirtualItems()
    .flatMap((row) => Array.from({ length: columns }, (_, column) => row.index * columns + column))
    .filter((index) => index < keys.length);
  useChecking(keys, shown[0] ?? 0, shown.at(-1) ?? -1);
  return (
    <div
      id={GRID_ID}
      ref={scroller}
      className="grid"
      role="listbox"
      tabIndex={0}
      aria-label="Diagrams"
      aria-multiselectable="true"
      aria-activedescendant={shown.includes(cursor) ? tileId(cursor) : undefined}
    >
      <div style={{ height: Math.ceil(keys.length / columns) * height }}>
        {shown.map((index) => (
          <TileView
            key={keys[index]}
            {...{ keys, index, width, height }}
            left={(index % columns) * width}
            top={Math.floor(index / columns) * height}
          />
        ))}
      </div>
    </div>
  );
}
