export const ROLES = ['formalizer', 'reasoner', 'reflector'] as const;
export type Role = (typeof ROLES)[number];

/** What a profile may leave out of its requests, for a server that rejects it. */
export const OMITTABLE = [
  'temperature',
  'top_p',
  'top_k',
  'penalties',
  'seed',
  'max_tokens',
  'response_format',
  'stream_options',
] as const;
export const TOKEN_FIELDS = ['max_completion_tokens', 'max_tokens'] as const;

/**
 * What a request says where nobody chose otherwise. A server would take these from each model's own files, and two
 * models of one table would then be sampled differently. These take the likeliest token, and switch
 * every other sampler off.
 */
export const DEFAULT_SAMPLING = {
  temperature: 0,
  top_p: 1,
  top_k: -1,
  min_p: 0,
  repetition_penalty: 1,
  presence_penalty: 0,
  frequency_penalty: 0,
};

/** The default where samples or repeats are meant to differ. */
export const VARIED_TEMPERATURE = 0.7;

/** What a profile or a run chooses. Without a limit, a reply may fill the context. */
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
  /** These two are absent where a run left them to the server. */
  seed?: number;
  defaults?: Record<string, number>;
}

/** What the servers of a run said of one of its models. */
export interface Served {
  /** The paths of the weights. There are several if someone changed them during the run. */
  weights: string[];
  contextLength: number | null;
  /** The fields that its requests went without, since the server or the profile does not take them. */
  leftOut: string[];
}

/** The fields of a request that decide how its reply is drawn. */
export function samplingOf({ defaults, temperature, topP, seed }: PinnedModel): Record<string, number | undefined> {
  return { ...defaults, temperature: temperature ?? defaults?.temperature, top_p: topP ?? defaults?.top_p, seed };
}

export const DEFAULT_SEED = 42;

/** What a repeated run takes from the first, whatever the workspace now has under these names. */
export interface Pinned {
  /** Prompts by their names, and policies as `policy:NAME`. */
  texts: Record<string, string>;
  /** By role and profile, as in `reasoner qwen`. */
  models: Record<string, Sampling & Pick<Profile, 'model' | 'images' | 'extraBody'>>;
}

export function removalWarning(profile: string, runs: number[]): string {
  return `${runs.length === 1 ? 'Run' : 'Runs'} ${runs.join(', ')} cannot be finished without an endpoint named "${profile}".`;
}
