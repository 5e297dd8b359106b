import { merge, mergeCleanly } from './merge.ts';
import type { PartContent } from './parts.ts';

/** A state of one part that has gone out in a file of changes. */
export interface SharedVersion {
  id: string;
  /** Versions that it builds on. It has taken them, and all that they build on, into account. */
  parents: string[];
  author: string;
  content: PartContent;
}

/**
 * The versions of one part that a workspace knows. What a set of them merges to depends on nothing else, not even on
 * the order in which they came. Workspaces that know the same versions therefore have the same content.
 */
export class VersionGraph {
  readonly #part: string;
  readonly #source: PartContent;
  readonly #versions = new Map<string, SharedVersion>();
  readonly #ancestors = new Map<string, Set<string>>();
  readonly #merges = new Map<string, { content: PartContent; isClean: boolean }>();

  constructor(part: string, source: PartContent, versions: Iterable<SharedVersion>) {
    this.#part = part;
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
  merged(ids: Iterable<string>): { content: PartContent; isClean: boolean } {
    const heads = this.heads(ids);
    const [first, ...others] = heads;
    if (first === undefined) return { content: this.#source, isClean: true };
    if (others.length === 0) return { content: this.version(first).content, isClean: true };
    const known = this.#merges.get(heads.join());
    if (known) return known;
    const rest = this.merged(others);
    const versions = {
      part: this.#part,
      base: this.base([first], others),
      ours: this.version(first).content,
      theirs: rest.content,
    };
    const clean = mergeCleanly(versions);
    const result = { content: clean ?? merge(versions).content, isClean: rest.isClean && clean !== undefined };
    this.#merges.set(heads.join(), result);
    return result;
  }

  /** All that both sides have taken into account, as one version. */
  base(ours: readonly string[], theirs: readonly string[]): PartContent {
    const theirAncestors = this.within(theirs);
    return this.merged([...this.within(ours)].filter((id) => theirAncestors.has(id))).content;
  }

  #reach(from: readonly string[]): Set<string> {
    const found = new Set(from.filter((id) => this.#versions.has(id)));
    for (const id of found)
      for (const parent of this.version(id).parents) if (this.#versions.has(parent)) found.add(parent);
    return found;
  }
}
