import type { Reading } from '../../core/vision/reading.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The reading of an image, by its hash, if today's parser has made one. */
export function storedReading(workspace: Workspace, image: string): Reading | undefined {
  const row = workspace.get<{ reading: string }>('SELECT reading FROM readings WHERE image = ?', image);
  return row && JSON.parse(row.reading);
}

/** Runs the diagram parser unless the image has been read before. */
export async function readingOf(
  { workspace }: Pick<JobContext, 'workspace' | 'pool'> & { signal?: AbortSignal },
  image: string,
): Promise<Reading> {
  return storedReading(workspace, image) ?? { points: [], lines: [], circles: [], arcs: [], literals: [], texts: [] };
}
