import { resolve } from 'node:path';
import { z } from 'zod';
import {
  DEFAULT_CONCURRENCY,
  DEFAULT_SAMPLING,
  DEFAULT_SEED,
  OMITTABLE,
  type Pinned,
  type PinnedModel,
  PROFILE_DEFAULTS,
  type Profile,
  ROLES,
  type Role,
  type Sampling,
  TOKEN_FIELDS,
  VARIED_TEMPERATURE,
} from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import { profileNumbers, samplingFields } from '../../core/runs/options.ts';
import { readSetting, removeSetting, storeSetting } from '../store/settings.ts';
import type { Workspace } from '../store/workspace.ts';

const address = z
  .string()
  .trim()
  .transform((text, context) => {
    const url = URL.parse(text);
    const refuse = (message: string): never => {
      context.addIssue({ code: 'custom', message });
      return z.NEVER;
    };
    if (!url || !/^https?:$/.test(url.protocol)) return refuse('The address must begin with http:// or https://.');
    if (url.username || url.password || [...url.searchParams.keys()].some((name) => name !== 'api-version'))
      return refuse('The address is stored, so it cannot hold a password, or a query other than api-version.');
    return url.origin + (url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1') + url.search;
  });

export const profileSchema = z.strictObject({
  name: z.string().trim().min(1),
  model: z.string().trim(),
  servers: z
    .array(z.strictObject({ url: address, concurrency: profileNumbers.concurrency.default(DEFAULT_CONCURRENCY) }))
    .min(1),
  keyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "Give the name of the key's variable, such as VLLM_API_KEY, and not the key.")
    .optional(),
  caFile: z
    .string()
    .trim()
    .min(1)
    .transform((path) => resolve(path))
    .optional(),
  ...samplingFields,
  images: z.boolean().default(PROFILE_DEFAULTS.images),
  tokenField: z.enum(TOKEN_FIELDS).default(PROFILE_DEFAULTS.tokenField),
  omit: z.array(z.enum(OMITTABLE)).default([]),
  extraBody: z.record(z.string(), z.unknown()).default({}),
  idleSeconds: profileNumbers.idleSeconds.default(PROFILE_DEFAULTS.idleSeconds),
  retries: profileNumbers.retries.default(PROFILE_DEFAULTS.retries),
});

export function listProfiles(workspace: Workspace): Profile[] {
  return workspace
    .all<{ profile: string }>('SELECT profile FROM endpoints ORDER BY rowid')
    .map((row) => JSON.parse(row.profile));
}

export function requireProfile(workspace: Workspace, name: string): Profile {
  const profiles = listProfiles(workspace);
  const found = profiles.find((profile) => profile.name === name);
  if (found) return found;
  throw new InputError(
    `No endpoint is named "${name}". The workspace has: ${profiles.map((profile) => profile.name).join(', ') || 'none'}.`,
  );
}

export function saveProfile(workspace: Workspace, profile: Profile): void {
  if (profile.model === '')
    throw new InputError('Name the model. Testing the connection lists those that the server has.');
  workspace.run('INSERT INTO endpoints VALUES (@name, @json) ON CONFLICT DO UPDATE SET profile = @json', {
    name: profile.name,
    json: JSON.stringify(profile),
  });
}

export function removeProfile(workspace: Workspace, name: string): void {
  requireProfile(workspace, name);
  workspace.transaction(() => {
    workspace.run('DELETE FROM endpoints WHERE name = ?', name);
    for (const setting of ROLES.map((role) => `role ${role}`))
      if (readSetting(workspace, setting) === name) removeSetting(workspace, setting);
  });
}

/** A role that was given no profile takes the first. */
export function readRoles(workspace: Workspace): Record<Role, string | undefined> {
  const first = listProfiles(workspace)[0]?.name;
  const profileOf = (role: Role): string | undefined => readSetting(workspace, `role ${role}`) ?? first;
  return Object.fromEntries(ROLES.map((role) => [role, profileOf(role)])) as Record<Role, string | undefined>;
}

export function assignRole(workspace: Workspace, role: Role, name: string): void {
  storeSetting(workspace, `role ${role}`, requireProfile(workspace, name).name);
}

/** The run's own sampling takes precedence, then that of the run that it repeats, then the profile's. */
export function pinModel(
  workspace: Workspace,
  role: Role,
  chosen: string | undefined,
  sampling: Sampling & { seed?: number; pinned?: Pinned; isVaried?: boolean } = {},
): PinnedModel {
  const name = chosen ?? readRoles(workspace)[role];
  if (name === undefined)
    throw new InputError(
      `This needs a model as ${role}. Add an endpoint first: on the Models screen, or with "geoform endpoints add".`,
    );
  const profile = requireProfile(workspace, name);
  const usual = sampling.pinned?.models[`${role} ${name}`] ?? profile;
  const { model, images, extraBody } = usual;
  const {
    temperature = usual.temperature,
    topP = usual.topP,
    maxTokens = usual.maxTokens,
    seed = DEFAULT_SEED,
  } = sampling;
  return {
    profile: name,
    model,
    images,
    extraBody,
    temperature,
    topP,
    maxTokens,
    seed,
    defaults: { ...DEFAULT_SAMPLING, ...(sampling.isVaried && { temperature: VARIED_TEMPERATURE }) },
  };
}
