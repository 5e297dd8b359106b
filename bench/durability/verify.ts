import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLE } from '../../src/engine/datasets/jobs.ts';
import { listDatasets } from '../../src/engine/datasets/overview.ts';
import { backupFiles, reading } from '../../src/engine/store/backup-files.ts';
import { Workspace } from '../../src/engine/store/workspace.ts';
import { filesIn } from '../workspace.ts';
import type { Ledger } from './session.ts';

const SAMPLE_SIZE = readFileSync(SAMPLE.path, 'utf8').trim().split('\n').length;

const hashOf = (file: string): string => createHash('sha256').update(readFileSync(file)).digest('hex');

/** Every file that a person would see in the folder, with its hash. */
export function fingerprint(folder: string): string {
  return (existsSync(folder) ? filesIn(folder) : [])
    .filter((path) => !path.startsWith('.'))
    .sort()
    .map((path) => `${path} ${hashOf(join(folder, path))}`)
    .join('\n');
}

/** An export that was cut short must be absent, whole, or say that it is not. */
export function exportFaults(exports: Ledger['exports'], whole: string): string[] {
  return exports.flatMap(({ out, isDone }) => {
    const found = fingerprint(out);
    if (found === whole) return [];
    if (isDone) return `An acknowledged export is not whole: ${out}`;
    return found === '' || found.includes('EXPORT-INCOMPLETE.txt') ? [] : `A partial export looks complete: ${out}`;
  });
}

/** Opens the workspace as the next start would, and gives `more` a look at it. */
export function workspaceFaults(folder: string, more: (workspace: Workspace) => string[]): string[] {
  const workspace = new Workspace(folder);
  try {
    const integrity = workspace.db.pragma('integrity_check', { simple: true });
    const images = workspace.all<{ image: string }>('SELECT DISTINCT image FROM problems WHERE image IS NOT NULL');
    const isLost = ({ image }: { image: string }): boolean =>
      !existsSync(workspace.blobs.pathOf(image)) || hashOf(workspace.blobs.pathOf(image)) !== image;
    return [
      ...(integrity === 'ok' ? [] : [`The integrity check says: ${integrity}`]),
      ...workspace.all('PRAGMA foreign_key_check').map((row) => `A row refers to nothing: ${JSON.stringify(row)}`),
      ...images.filter(isLost).map(({ image }) => `An image is missing or cut short: ${image}`),
      ...backupFiles(folder).flatMap(({ path }) => (isWholeBackup(path) ? [] : `A backup is not whole: ${path}`)),
      ...more(workspace),
    ];
  } finally {
    workspace.close();
  }
}

function isWholeBackup(file: string): boolean {
  try {
    return reading(
      file,
      (db) => db.pragma('integrity_check', { simple: true }) === 'ok' && !!db.prepare('SELECT 1 FROM problems').get(),
    );
  } catch {
    return false;
  }
}

export function ledgerFaults(workspace: Workspace, { edits, imports, runs }: Ledger): string[] {
  const datasets = listDatasets(workspace);
  const isKept = ({ problem, revision, literal }: Ledger['edits'][number]): boolean =>
    workspace.get(
      `SELECT 1 FROM revisions r JOIN formalizations f ON f.problem = r.problem AND f.name = 'working'
       WHERE r.key = @revision AND r.problem = @problem AND instr(r.content, @literal)
         AND (f.revision > r.key OR f.content = r.content)`,
      { problem, revision, literal },
    ) !== undefined;
  const rowsOf = (run: number): number =>
    workspace.all('SELECT 1 FROM run_rows WHERE run = ? AND outcome IS NOT NULL', run).length;
  return [
    ...edits
      .filter((edit) => !isKept(edit))
      .map(({ revision }) => `An acknowledged edit is lost: revision ${revision}`),
    ...imports
      .filter((name) => !datasets.some((dataset) => dataset.name === name))
      .map((name) => `An import is lost: ${name}`),
    ...datasets
      .filter(({ problems }) => problems !== SAMPLE_SIZE)
      .map(({ name }) => `An import is half there: ${name}`),
    ...runs.filter((run) => rowsOf(run) !== SAMPLE_SIZE).map((run) => `A finished run lacks rows: ${run}`),
  ];
}
