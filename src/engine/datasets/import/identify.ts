import { only } from '../../../core/common/lists.ts';
import { firstFew } from '../../../core/common/numbers.ts';
import { MATCH_RULES, mayBeSame, pairsBy, resembles } from '../../../core/problem/same-problem.ts';
import { groupInSlices, inSlices } from '../../jobs/slices.ts';
import type { Dataset } from '../../problems/datasets.ts';
import {
  findBySource,
  findProblemKey,
  keysWithSourceId,
  problemKeys,
  problemsWithId,
} from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type Log, reportError } from '../formats/report.ts';
import { isMadeUpId } from './content-id.ts';
import { type RowContent, rowContent, type StoredContent, storedContent } from './contents.ts';
import { countsRows, idsFromContent, removalCheck } from './naming.ts';
import type { ImportContext, PreparedProblem } from './prepare.ts';
import type { Rows } from './staging.ts';

/** Which problem a record is. */
interface Identity {
  /** The stored problem, unless the record is new. */
  known?: number;
  /** A new record that stands for a problem which was removed here. */
  wasRemoved?: boolean;
  /** The id of a stored problem that a new record is much like, though not beyond doubt. */
  resembles?: string;
}

export interface IdentifiedProblem extends PreparedProblem, Identity {}

/**
 * Finds the stored problem that each record is: by the source's id or, without one, by its content. A row's place says
 * nothing. A record that repeats an id, or that could be any of several problems, is reported and left out.
 */
export async function identify(
  staged: Rows<PreparedProblem>,
  dataset: Dataset | undefined,
  isUpdate: boolean,
  context: ImportContext,
): Promise<Rows<IdentifiedProblem>> {
  const identities = await new Matching(context, isUpdate).run(staged, dataset);
  return {
    length: identities.size,
    *[Symbol.iterator]() {
      let place = 0;
      for (const prepared of staged) {
        const found = identities.get(place++);
        if (!found) continue;
        const { id, ...identity } = found;
        yield { ...prepared, ...identity, problem: { ...prepared.problem, id } };
      }
    },
  };
}

class Matching {
  readonly #workspace: Workspace;
  readonly #signal: AbortSignal;
  readonly #log: Log;
  readonly #isUpdate: boolean;
  /** By the record's place. */
  readonly #identities = new Map<number, Identity & { id: string }>();
  readonly #claimed = new Set<number>();
  readonly #leftOut = new Set<RowContent>();

  constructor({ workspace, signal, log }: ImportContext, isUpdate: boolean) {
    [this.#workspace, this.#signal, this.#log, this.#isUpdate] = [workspace, signal, log, isUpdate];
  }

  async run(staged: Rows<PreparedProblem>, dataset?: Dataset): Promise<Map<number, Identity & { id: string }>> {
    const rows: RowContent[] = [];
    await this.#each(staged, (prepared) => rows.push(rowContent(prepared, rows.length)));
    const isCounted = countsRows(rows);
    const isUnnamed = ({ idKind }: RowContent): boolean => idKind === 'none' || (idKind === 'index' && isCounted);
    const [named, unnamed] = [rows.filter((row) => !isUnnamed(row)), rows.filter(isUnnamed)];
    await this.#dropRepeatedIds(named);
    let stored: StoredContent[] = [];
    if (dataset) {
      await this.#matchByIds(dataset, named);
      if (unnamed.length > 0 || (this.#isUpdate && this.#open(named).length > 0))
        stored = await this.#matchByContent(dataset, named, unnamed);
    }
    const isUnmoved = this.#isUnmoved(unnamed);
    if (this.#isUpdate && isUnmoved) await this.#matchByIndex(stored, unnamed);
    if (this.#isUpdate) await this.#dropDoubtful(stored, unnamed);
    await this.#nameNew(dataset, named, unnamed, isUnmoved);
    if (this.#isUpdate) await this.#noteLookalikes(stored, unnamed);
    return this.#identities;
  }

  async #dropRepeatedIds(named: RowContent[]): Promise<void> {
    for (const [first, ...others] of (await this.#grouped(named, ({ split, id }) => [split, id])).values()) {
      for (const row of others)
        this.#leaveOut(row, 'duplicate-id', `${first?.file} has the same id and split; that one is kept.`);
    }
  }

  /** First in the record's own split, since ids may repeat between splits. */
  async #matchByIds({ key: dataset }: Dataset, named: RowContent[]): Promise<void> {
    const workspace = this.#workspace;
    const claim = (row: RowContent, key: number | undefined): void => {
      if (key !== undefined && !this.#claimed.has(key)) this.#pair(row, key, row.id);
    };
    await this.#each(this.#open(named), (row) => claim(row, findBySource(workspace, dataset, row)));
    await this.#each(this.#open(named), (row) => claim(row, findProblemKey(workspace, dataset, row)));
    await this.#each(this.#open(named), (row) => {
      if (row.statesSplit && !this.#isUpdate) return;
      const bySource = keysWithSourceId(workspace, dataset, row.id);
      const byId = (): number[] => problemsWithId(workspace, dataset, row.id).map(({ key }) => key);
      const namesakes = (bySource.length > 0 || row.statesSplit ? bySource : byId())
        .filter((key) => !this.#claimed.has(key))
        .map((key) => storedContent(workspace, key));
      const isAlike = (each: StoredContent): boolean =>
        row.pixels && each.pixels ? each.pixels === row.pixels : [each.text, ''].includes(row.text);
      const alike =
        namesakes.some(isAlike) || !this.#isUpdate
          ? namesakes.filter(isAlike)
          : namesakes.filter((each) => resembles(each, row));
      const goesByIdAlone = this.#isUpdate && !row.statesSplit;
      const found = only(alike) ?? (goesByIdAlone ? only(namesakes) : undefined);
      if (found || !goesByIdAlone || namesakes.length === 0) return claim(row, found?.problem);
      const splits = firstFew(namesakes.map(({ split }) => split));
      this.#leaveOut(row, 'ambiguous', `Several splits have this id: ${splits}. Give its split in the file.`);
    });
  }

  /** Returns the stored problems that no id has claimed. */
  async #matchByContent(dataset: Dataset, named: RowContent[], unnamed: RowContent[]): Promise<StoredContent[]> {
    const stored: StoredContent[] = [];
    await this.#each(problemKeys(this.#workspace, dataset), (key) => {
      if (!this.#claimed.has(key)) stored.push(storedContent(this.#workspace, key));
    });
    await this.#applyRules(stored, unnamed, (problem) => problem.id);
    // The table has been given ids since, and its problems take them.
    if (this.#isUpdate) await this.#applyRules(stored.filter(isMadeUpId), named, (_problem, row) => row.id);
    return stored;
  }

  async #applyRules(
    stored: StoredContent[],
    rows: RowContent[],
    idOf: (problem: StoredContent, row: RowContent) => string,
  ): Promise<void> {
    for (const rule of MATCH_RULES.filter(({ isForUpdates }) => this.#isUpdate || !isForUpdates)) {
      for (const isWithinSplit of [true, false]) {
        const open = this.#open(rows).filter((row) => isWithinSplit || this.#isUpdate || !row.statesSplit);
        if (open.length === 0) continue;
        const parts = (each: StoredContent | RowContent): unknown[] => [isWithinSplit && each.split, rule.parts(each)];
        const candidates = await this.#grouped(this.#unclaimed(stored), parts);
        await this.#each(await this.#grouped(open, parts), ([key, group]) => {
          for (const [problem, row] of pairsBy(rule, candidates.get(key) ?? [], group))
            this.#pair(row, problem.problem, idOf(problem, row));
        });
      }
    }
  }

  /** Whether the rows that were found still have the numbers that their problems were named by. */
  #isUnmoved(unnamed: RowContent[]): boolean {
    const numbered = withNumbers(unnamed).filter(({ row }) => this.#identities.has(row.place));
    return numbered.length > 0 && numbered.every(({ row, name }) => this.#identities.get(row.place)?.id === name);
  }

  /** If every other row has kept its index, a much changed row with a problem's index is taken for that problem. */
  async #matchByIndex(stored: StoredContent[], unnamed: RowContent[]): Promise<void> {
    const candidates = await this.#grouped(this.#unclaimed(stored), ({ id }) => [id]);
    await this.#each(this.#open(unnamed), (row) => {
      if (row.idKind !== 'index') return;
      const namesakes = this.#unclaimed(candidates.get(JSON.stringify([row.id])) ?? []);
      const found = only(namesakes.filter(({ split }) => !row.statesSplit || split === row.split));
      if (found && resembles(found, row)) this.#pair(row, found.problem, found.id);
    });
  }

  async #dropDoubtful(stored: StoredContent[], unnamed: RowContent[]): Promise<void> {
    const candidates = await this.#grouped(this.#unclaimed(stored), ({ text }) => [text]);
    await this.#each(this.#open(unnamed), (row) => {
      const ids = candidates.get(JSON.stringify([row.text]))?.flatMap((each) => (mayBeSame(each, row) ? each.id : []));
      if (!ids?.length) return;
      const message = `It has no id, and may be a new version of ${firstFew(ids)}. Give it the right id, or a new one, in a column "id".`;
      this.#leaveOut(row, 'ambiguous', message);
    });
  }

  async #nameNew(dataset: Dataset | undefined, named: RowContent[], unnamed: RowContent[], isUnmoved: boolean) {
    const wasRemoved = removalCheck(this.#workspace, dataset);
    const given = new Set(named.map(({ split, id }) => JSON.stringify([split, id])));
    const take = ({ split }: RowContent, id: string): boolean => {
      const name = JSON.stringify([split, id]);
      const isStored =
        dataset && [findBySource, findProblemKey].some((find) => find(this.#workspace, dataset.key, { split, id }));
      if (isStored || given.has(name)) return false;
      given.add(name);
      return true;
    };
    await this.#each(this.#open(named), (row) =>
      this.#identities.set(row.place, { id: row.id, wasRemoved: wasRemoved(row, row.id) }),
    );
    const numbers = new Map(withNumbers(unnamed).map(({ row, name }) => [row, name]));
    const alike = await this.#grouped(unnamed, ({ split, text, choices, imageHash }) => [
      split,
      text,
      choices,
      imageHash,
    ]);
    const stems = new Map<RowContent, string[]>();
    await this.#each(alike.values(), (group) => {
      for (const [row, ids] of idsFromContent(group)) stems.set(row, ids);
    });
    const copies = new Map<string, number>();
    await this.#each(this.#open(unnamed), (row) => {
      const [stem = '', ...formerIds] = stems.get(row) ?? [];
      const wasNumbered = isUnmoved && wasRemoved(row, numbers.get(row) ?? '');
      const keepsIndex = row.idKind === 'index' && (wasNumbered || !wasRemoved(row, row.id)) && take(row, row.id);
      let id = keepsIndex ? row.id : stem;
      while (!keepsIndex && !take(row, id)) {
        const copy = (copies.get(row.split + stem) ?? 1) + 1;
        copies.set(row.split + stem, copy);
        id = `${stem}-${copy}`;
      }
      const names = [keepsIndex ? stem : id, ...formerIds];
      this.#identities.set(row.place, { id, wasRemoved: wasNumbered || names.some((name) => wasRemoved(row, name)) });
    });
  }

  /** Looks among those with the same picture, or else the same choices, to keep the work linear. */
  async #noteLookalikes(stored: StoredContent[], unnamed: RowContent[]): Promise<void> {
    const parts = ({ pixels, choices, key }: StoredContent | RowContent): unknown[] => [pixels || [choices, key]];
    const candidates = await this.#grouped(this.#unclaimed(stored), parts);
    await this.#each(unnamed, (row) => {
      const identity = this.#identities.get(row.place);
      const candidate = only(candidates.get(JSON.stringify(parts(row))) ?? []);
      if (identity && identity.known === undefined && candidate && resembles(candidate, row))
        identity.resembles = candidate.id;
    });
  }

  #pair(row: RowContent, known: number, id: string): void {
    this.#claimed.add(known);
    this.#identities.set(row.place, { known, id });
  }

  #leaveOut(row: RowContent, kind: string, message: string): void {
    this.#leftOut.add(row);
    const id = row.idKind === 'none' ? undefined : row.id;
    reportError(this.#log, { file: row.file, id }, kind, message);
  }

  #open(rows: RowContent[]): RowContent[] {
    return rows.filter((row) => !this.#identities.has(row.place) && !this.#leftOut.has(row));
  }

  #unclaimed(stored: StoredContent[]): StoredContent[] {
    return stored.filter(({ problem }) => !this.#claimed.has(problem));
  }

  #grouped<Item>(items: Item[], parts: (item: Item) => unknown[]): Promise<Map<string, Item[]>> {
    return groupInSlices(items, parts, this.#signal);
  }

  #each<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
    return inSlices(items, work, this.#signal);
  }
}

/** Each row's index or, without one, the name that earlier versions gave to a row in its place. */
function withNumbers(unnamed: RowContent[]): { row: RowContent; name: string }[] {
  return [...Map.groupBy(unnamed, ({ split }) => split)].flatMap(([split, rows]) =>
    rows.map((row, number) => ({ row, name: row.idKind === 'index' ? row.id : `${split}-${number}` })),
  );
}
