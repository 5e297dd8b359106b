import {
  createWriteStream,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { afterAll, afterEach, beforeEach } from 'vitest';
import { ZipFile } from 'yazl';
import { type Formalization, SOURCE, WORKING } from '../../../src/core/problem/formalization.ts';
import type { ExportConfig, ImportConfig } from '../../../src/engine/datasets/config.ts';
import { type ExportReport, exportDataset } from '../../../src/engine/datasets/export/export.ts';
import { type ImportReport, importPath } from '../../../src/engine/datasets/import/import.ts';
import type { JobContext } from '../../../src/engine/jobs/context.ts';
import { WorkerPool } from '../../../src/engine/jobs/pool.ts';
import { requireDataset } from '../../../src/engine/problems/datasets.ts';
import { readFormalization } from '../../../src/engine/problems/formalizations.ts';
import { problemKeys, readProblem, type StoredProblem } from '../../../src/engine/problems/problems.ts';
import { Workspace } from '../../../src/engine/store/workspace.ts';

/** Contents by path. An object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

const NAME = 'set';

function bytesOf(content: Files[string]): Buffer {
  return content instanceof Uint8Array || typeof content === 'string'
    ? Buffer.from(content)
    : Buffer.from(JSON.stringify(content));
}

/** A fresh workspace and scratch folder for each test. The data set is named "set" unless a test says otherwise. */
export class Studio {
  folder = '';
  workspace!: Workspace;
  readonly #pool = new WorkerPool({ threads: 1 });

  constructor() {
    beforeEach(() => {
      this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'geoform-formats-')));
      this.workspace = new Workspace(this.path('workspace'));
    });
    afterEach(() => {
      this.workspace.close();
      rmSync(this.folder, { recursive: true, force: true });
    });
    afterAll(() => this.#pool.close());
  }

  path(...parts: string[]): string {
    return resolve(this.folder, ...parts);
  }

  write(folder: string, files: Files): string {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(folder, path)), { recursive: true });
      writeFileSync(this.path(folder, path), bytesOf(content));
    }
    return this.path(folder);
  }

  async zip(name: string, files: Files, links: string[] = []): Promise<string> {
    const archive = new ZipFile();
    for (const [path, content] of Object.entries(files))
      archive.addBuffer(bytesOf(content), path, { compress: false, mode: links.includes(path) ? 0o120777 : 0o100644 });
    archive.end();
    mkdirSync(dirname(this.path(name)), { recursive: true });
    await pipeline(archive.outputStream, createWriteStream(this.path(name)));
    return this.path(name);
  }

  read(path: string): Buffer {
    return readFileSync(this.path(path));
  }

  // biome-ignore lint/suspicious/noExplicitAny: tests reach into files of many shapes
  json(path: string): any {
    return JSON.parse(this.read(path).toString());
  }

  /** Every file under a folder, hidden ones too. */
  tree(folder: string): Record<string, string> {
    const root = this.path(folder);
    const paths = readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(
      paths.map((path) => [relative(root, path).replaceAll('\\', '/'), readFileSync(path, 'latin1')]),
    );
  }

  context(overrides: Partial<JobContext> = {}): JobContext {
    return {
      workspace: this.workspace,
      pool: this.#pool,
      signal: new AbortController().signal,
      progress() {},
      ...overrides,
    };
  }

  import(path: string, request: Partial<ImportConfig> = {}, context = this.context()): Promise<ImportReport> {
    return importPath({ path, name: NAME, ...request }, context);
  }

  export(
    format: ExportConfig['format'],
    request: Partial<ExportConfig> = {},
    context = this.context(),
  ): Promise<ExportReport> {
    return exportDataset({ dataset: NAME, format, out: this.path('out'), ...request }, context);
  }

  problems(dataset = NAME): StoredProblem[] {
    return problemKeys(this.workspace, requireDataset(this.workspace, dataset)).map((key) =>
      readProblem(this.workspace, key),
    );
  }

  problem(id: string, dataset = NAME): StoredProblem {
    const problem = this.problems(dataset).find((each) => each.id === id);
    if (!problem) throw new Error(`"${dataset}" has no problem ${id}.`);
    return problem;
  }

  forms(id: string, name = SOURCE, dataset = NAME): Formalization {
    const stored = readFormalization(this.workspace, this.problem(id, dataset).key, name);
    if (!stored) throw new Error(`Problem ${id} has no "${name}".`);
    return stored.content;
  }

  edit(id: string, change: (current: Formalization) => Partial<Formalization>): void {
    const current = this.forms(id, WORKING);
    this.workspace.run(
      `INSERT OR REPLACE INTO formalizations (problem, name, origin, origin_name, revision, content)
       VALUES (?, ?, 'person', 'test', 1, ?)`,
      ...[this.problem(id).key, WORKING, JSON.stringify({ ...current, ...change(current) })],
    );
  }

  retype(id: string, from: string, to: string): void {
    this.edit(id, ({ literals }) => ({
      literals: literals.map((each) => ({ ...each, text: each.text.replace(from, to) })),
    }));
  }
}
