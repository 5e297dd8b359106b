import type { ReleaseCounts } from '../../core/release/counts.ts';
import type { SignOffStanding } from '../../core/review/sign-off.ts';
import type { Output } from '../datasets/export/output.ts';
import type { ReleaseFormat } from '../datasets/formats/export-formats.ts';
import type { ReleaseSelection } from './config.ts';
import type { GeneratedFrom } from './generated.ts';

/** It holds no time, author or path of this machine, so that the same workspace gives the same bytes. */
export interface Manifest {
  generator: string;
  format: ReleaseFormat;
  coordinates: 'image';
  source: Source;
  /** Only if the release has variants. */
  generated?: GeneratedFrom[];
  selection: ReleaseSelection;
  /** The source's columns that were released by name. */
  keptColumns: string[];
  counts: ReleaseCounts;
  /** The samples that were judged, the most relevant first. */
  signOffs: SignOffStanding[];
}

interface Source {
  name: string;
  format: string;
  /** The names of the files and folders that were imported. */
  imported: string[];
  /** Of every problem's record and image as imported, in order. */
  sha256: string;
}

/** A release names nobody, and a filter may name a member of the team. */
export function withoutPeople(selection: ReleaseSelection): ReleaseSelection {
  const { filter } = selection;
  return filter.assignee ? { ...selection, filter: { ...filter, assignee: '(not named)' } } : selection;
}

/** The manifest lists the SHA-256 of every file written so far, so it is written last. */
export function printManifest(manifest: Manifest, output: Output): string {
  const files = Object.fromEntries([...output.written].sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ ...manifest, files }, null, 2)}\n`;
}
