import { type BrowserWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';
import { recall, remember } from './memory.ts';

const FIRST_SIZE = { width: 1500, height: 940 };

const placementSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  isMaximized: z.boolean(),
});

/** Where the window was, moved onto a screen that is there now. */
export function lastPlacement(): { bounds: Partial<Rectangle>; isMaximized: boolean } {
  try {
    const { bounds, isMaximized } = placementSchema.parse(JSON.parse(recall('window') ?? ''));
    const area = screen.getDisplayMatching(bounds).workArea;
    const { width, height } = sizeWithin(bounds, area);
    const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
    const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
    return { bounds: { x, y, width, height }, isMaximized };
  } catch {
    return { bounds: sizeWithin(FIRST_SIZE, screen.getPrimaryDisplay().workArea), isMaximized: false };
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  remember('window', JSON.stringify({ bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }));
}

function sizeWithin({ width, height }: Electron.Size, area: Rectangle): Electron.Size {
  return { width: Math.min(width, area.width), height: Math.min(height, area.height) };
}
