import { SOURCE } from '../../core/problem/formalization.ts';
import type { ReleaseCounts } from '../../core/release/counts.ts';
import type { Output } from '../datasets/export/output.ts';
import type { ReleaseFormat } from '../datasets/formats/export-formats.ts';
import type { Dataset } from '../problems/problems.ts';
import { packageVersion } from '../store/paths.ts';
import type { Workspace } from '../store/workspace.ts';
import type { ReleaseSelection } from './config.ts';

/** It holds no time, author or path of this machine, so that the same workspace gives the same bytes. */
export interface Manifest {
  generator: string;
  format: ReleaseFormat;
  coordinates: 'image';
  source: Source;
  selection: ReleaseSelection;
  /** The source's columns that were released by name. */
  keptColumns: string[];
  counts: ReleaseCounts;
}

interface Source {
  name: string;
  format: string;
  /** The names of the files and folders that were imported. */
  imported: string[];
  /** Of every problem's record and image as imported, in order. */
  sha256: string;
}

export function generator(): string {
  return `Geoform Studio ${packageVersion()}`;
}

/** A filter may name a member of the team. */
export function withoutPeople(selection: ReleaseSelection): ReleaseSelection {
  const { filter } = selection;
  return filter.assignee ? { ...selection, filter: { ...filter, assignee: '(not named)' } } : selection;
}

export function importedNames(workspace: Workspace, dataset: Dataset): string[] {
  const sql = `SELECT DISTINCT origin_name AS name FROM problems p JOIN formalizations f ON f.problem = p.key
    WHERE p.dataset = ? AND f.name = '${SOURCE}' ORDER BY origin_name`;
  return workspace.all<{ name: string }>(sql, dataset.key).map(({ name }) => name);
}

/** What the source's hash takes from one problem. */
export function sourceLine(workspace: Workspace, key: number): string {
  const sql = 'SELECT id, image, record FROM problems JOIN source_records ON problem = key WHERE key = ?';
  return `${JSON.stringify(workspace.get(sql, key))}\n`;
}

/** The manifest lists the SHA-256 of every file written so far, so it is written last. */
export function printManifest(manifest: Manifest, output: Output): string {
  const files = Object.fromEntries([...output.written].sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ ...manifest, files }, null, 2)}\n`;
}
