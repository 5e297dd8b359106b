import { type ReactNode, useEffect, useState } from 'react';
import { offerAsProblem } from '../state/new-problem.ts';
import { openDialog } from '../state/overlays.ts';
import { pathOfDrop } from './upload.ts';

/** The whole window takes a dropped folder, zip or file. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (data: DataTransfer) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event.dataTransfer);
        },
        { signal: listening.signal, capture: true },
      );
    onFiles('dragover', () => setIsOver(true));
    onFiles('dragleave', () => setIsOver(false));
    onFiles('drop', (data) => {
      setIsOver(false);
      if (!offerAsProblem(data)) openDialog({ name: 'import', dropped: pathOfDrop(data) });
    });
    return () => listening.abort();
  }, []);
  return isOver && <div className="drop-target">Drop to import, or one image to make a problem</div>;
}
