export const ROLES = ['formalizer', 'reasoner', 'reflector'] as const;
export type Role = (typeof ROLES)[number];

/** What a profile may leave out of its requests, for a server that rejects it. */
export const OMITTABLE = ['temperature', 'top_p', 'max_tokens', 'response_format', 'stream_options'] as const;
export const TOKEN_FIELDS = ['max_completion_tokens', 'max_tokens'] as const;

/** What is left out is the server's to choose. */
export interface Sampling {
  temperature?: number;
  topP?: number;
  maxTokens?: number;
}

/** A model and where it is served. It never holds a key. */
export interface Profile extends Sampling {
  name: string;
  model: string;
  /** Each takes `concurrency` requests at once. */
  servers: { url: string; concurrency: number }[];
  /** The environment variable that holds the key. */
  keyVariable?: string;
  /** The path of a certificate authority to trust for these servers, in PEM form. */
  caFile?: string;
  /** False for a model that reads text only. */
  images: boolean;
  tokenField: (typeof TOKEN_FIELDS)[number];
  omit: (typeof OMITTABLE)[number][];
  /** Goes at the top of the request's body, as `chat_template_kwargs` must. */
  extraBody: Record<string, unknown>;
  /** How long a reply may be silent. */
  idleSeconds: number;
  retries: number;
}

export const DEFAULT_CONCURRENCY = 16;

export const PROFILE_DEFAULTS = {
  images: true,
  tokenField: 'max_completion_tokens',
  omit: [],
  extraBody: {},
  idleSeconds: 120,
  retries: 6,
} satisfies Partial<Profile>;

/** What a run keeps of a profile: all that decides a reply. Addresses and keys may change under a paused run. */
export interface PinnedModel extends Sampling, Pick<Profile, 'model' | 'images' | 'extraBody'> {
  profile: string;
}
