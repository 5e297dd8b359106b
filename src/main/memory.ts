import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';

/** A small file in the app's own folder. Undefined until it has been written. */
export function recall(name: string): string | undefined {
  try {
    return readFileSync(join(app.getPath('userData'), name), 'utf8');
  } catch {
    return undefined;
  }
}

export function remember(name: string, text: string): void {
  const file = join(app.getPath('userData'), name);
  try {
    writeFileSync(`${file}.partial`, text);
    renameSync(`${file}.partial`, file);
  } catch (error) {
    // A full disk must not keep the window from opening or closing.
    console.error(`Cannot write ${file}: ${(error as Error).message}`);
  }
}
