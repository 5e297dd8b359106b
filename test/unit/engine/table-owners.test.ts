import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../../src/engine/store/paths.ts';

const MOST_OUTSIDE = 8;

const read = (path: string): string => readFileSync(packagePath(path), 'utf8');
const sources = globSync('src/**/*.ts', { cwd: packagePath() }).map((path) => ({
  path: path.replaceAll('\\', '/'),
  text: read(path),
}));
const filesWith = (sql: RegExp): string[] => sources.filter(({ text }) => sql.test(text)).map(({ path }) => path);
const isOutside = (path: string): boolean => !path.startsWith('src/engine/problems/');
const writersOf = (table: string): string[] =>
  filesWith(new RegExp(String.raw`\b(?:INTO|UPDATE(?: OR \w+)?|DELETE FROM)\s+${table}\b`));

test(`at most ${MOST_OUTSIDE} files outside engine/problems have SQL on problems, and none of them writes`, () => {
  const readers = filesWith(/\b(?:FROM|JOIN)\s+problems\b/);
  expect(readers).toContain('src/engine/problems/problems.ts');
  expect(readers.filter(isOutside).length, readers.filter(isOutside).join('\n')).toBeLessThanOrEqual(MOST_OUTSIDE);
  expect(writersOf('problems').filter(isOutside)).toEqual([]);
});

test('every other table is written by one module', () => {
  const tables = read('src/engine/store/schema/current.sql').match(/(?<=^CREATE TABLE )\w+/gm) ?? [];
  expect(tables).toContain('formalizations');
  const shared = tables
    .filter((table) => table !== 'problems')
    // A restore prepares its copy of a backup before any workspace opens it.
    .map((table) => ({ table, writers: writersOf(table).filter((path) => path !== 'src/engine/backups/restore.ts') }))
    .filter(({ writers }) => writers.length > 1);
  expect(shared).toEqual([]);
});
