import type { LineCredit } from './credits.ts';
import { merge, mergeCleanly, mergeWith } from './merge.ts';
import { areAlike, type OnSource, onNewSource } from './new-source.ts';
import type { PartContent } from './parts.ts';

/** A state of one part that has gone out in a file of changes. */
export interface SharedVersion {
  id: string;
  /** Versions that it builds on. It has taken them, and all that they build on, into account. */
  parents: string[];
  author: string;
  content: PartContent;
  credits: LineCredit[];
  /** The source as far as it has taken it into account, where that is not the current one. */
  source?: PartContent;
}

interface Merged extends OnSource {
  isClean: boolean;
}

/**
 * The versions of one part that a workspace knows. What a set of them merges to depends on nothing else, not even on
 * the order in which they came. Workspaces that know the same versions therefore have the same content.
 */
export class VersionGraph {
  readonly part: string;
  readonly #source: PartContent;
  readonly #versions = new Map<string, SharedVersion>();
  readonly #ancestors = new Map<string, Set<string>>();
  readonly #merges = new Map<string, Merged>();

  constructor(part: string, source: PartContent, versions: Iterable<SharedVersion>) {
    this.part = part;
    this.#source = source;
    for (const version of versions) this.#versions.set(version.id, version);
  }

  get ids(): string[] {
    return [...this.#versions.keys()];
  }

  version(id: string): SharedVersion {
    return this.#versions.get(id) as SharedVersion;
  }

  /** Those of `ids` that no other of them builds on, in an order that is the same everywhere. */
  heads(ids: Iterable<string>): string[] {
    const all = new Set(ids);
    const below = this.#reach([...all].flatMap((id) => this.version(id).parents));
    return [...all].filter((id) => !below.has(id)).sort();
  }

  /** The known versions that these are or build on. */
  within(ids: readonly string[]): Set<string> {
    const name = ids.join();
    const found = this.#ancestors.get(name) ?? this.#reach(ids);
    this.#ancestors.set(name, found);
    return found;
  }

  /** Where there is a conflict, the content has what its two sides started from. No version at all gives the source. */
  merged(ids: Iterable<string>): Merged {
    const heads = this.heads(ids);
    const known = this.#merges.get(heads.join()) ?? this.#merge(heads);
    this.#merges.set(heads.join(), known);
    return known;
  }

  /** All that both sides have taken into account, as one version. */
  base(ours: readonly string[], theirs: readonly string[]): OnSource {
    const { part } = this;
    const theirAncestors = this.within(theirs);
    const common = this.merged([...this.within(ours)].filter((id) => theirAncestors.has(id)));
    const isSettled = ({ source }: OnSource): boolean => areAlike(part, source, this.#source);
    if (isSettled(common) || !isSettled(this.merged(ours)) || !isSettled(this.merged(theirs))) return common;
    // Both have settled a conflict with the source. Seen from before it, two different decisions conflict.
    const { content } = merge({ part, base: common.source, ours: common.content, theirs: this.#source });
    return { ...common, content };
  }

  #merge([first, ...others]: string[]): Merged {
    const { part } = this;
    if (first === undefined) return { content: this.#source, source: this.#source, isClean: true };
    if (others.length === 0) {
      const { content, source = this.#source } = this.version(first);
      return { ...onNewSource(part, { content, source }, this.#source), isClean: true };
    }
    const [base, ours, theirs] = [this.base([first], others), this.merged([first]), this.merged(others)];
    const contents = { part, base: base.content, ours: ours.content, theirs: theirs.content };
    // Merged in the same way, a conflict with the source is settled once either side has settled it.
    const sources = { part, base: base.source, ours: ours.source, theirs: theirs.source };
    const clean = mergeCleanly(contents);
    return {
      content: clean ?? merge(contents).content,
      source: mergeWith(sources, 'ours'),
      isClean: theirs.isClean && clean !== undefined,
    };
  }

  #reach(from: readonly string[]): Set<string> {
    const found = new Set(from.filter((id) => this.#versions.has(id)));
    for (const id of found)
      for (const parent of this.version(id).parents) if (this.#versions.has(parent)) found.add(parent);
    return found;
  }
}
