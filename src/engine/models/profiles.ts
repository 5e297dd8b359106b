import { resolve } from 'node:path';
import { z } from 'zod';
import {
  DEFAULT_CONCURRENCY,
  OMITTABLE,
  type PinnedModel,
  PROFILE_DEFAULTS,
  type Profile,
  ROLES,
  type Role,
  type Sampling,
  TOKEN_FIELDS,
} from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import { samplingFields } from '../../core/runs/options.ts';
import type { Workspace } from '../store/workspace.ts';

/** Node's fetch gives up by itself after 300 s of silence. */
const LONGEST_IDLE_SECONDS = 290;

const address = z
  .string()
  .trim()
  .transform((text, context) => {
    const url = URL.parse(text);
    const refuse = (message: string): never => {
      context.addIssue({ code: 'custom', message });
      return z.NEVER;
    };
    if (!url || !/^https?:$/.test(url.protocol)) return refuse('an address begins with http:// or https://');
    if (url.username || url.password || url.search)
      return refuse('an address is stored, so it cannot hold a password or a query');
    return url.origin + (url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1');
  });

export const profileSchema = z.strictObject({
  name: z.string().trim().min(1),
  model: z.string().trim(),
  servers: z
    .array(z.strictObject({ url: address, concurrency: z.int().min(1).max(4096).default(DEFAULT_CONCURRENCY) }))
    .min(1),
  keyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "give the variable's name, such as VLLM_API_KEY, and not the key")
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
  idleSeconds: z.number().positive().max(LONGEST_IDLE_SECONDS).default(PROFILE_DEFAULTS.idleSeconds),
  retries: z.int().min(0).max(100).default(PROFILE_DEFAULTS.retries),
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
    workspace.run("DELETE FROM settings WHERE name LIKE 'role %' AND value = ?", name);
  });
}

/** A role that was given no profile takes the first. */
export function readRoles(workspace: Workspace): Record<Role, string | undefined> {
  const first = listProfiles(workspace)[0]?.name;
  const profileOf = (role: Role): string | undefined =>
    workspace.get<{ value: string }>('SELECT value FROM settings WHERE name = ?', `role ${role}`)?.value ?? first;
  return Object.fromEntries(ROLES.map((role) => [role, profileOf(role)])) as Record<Role, string | undefined>;
}

export function assignRole(workspace: Workspace, role: Role, name: string): void {
  workspace.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', `role ${role}`, requireProfile(workspace, name).name);
}

/** The run's sampling goes before the profile's. */
export function pinModel(
  workspace: Workspace,
  role: Role,
  chosen: string | undefined,
  sampling: Sampling = {},
): PinnedModel {
  const name = chosen ?? readRoles(workspace)[role];
  if (name === undefined)
    throw new InputError(
      `This needs a model as ${role}. Add an endpoint first: on the Models screen, or with "geoform endpoints add".`,
    );
  const { model, images, extraBody, ...profile } = requireProfile(workspace, name);
  const { temperature = profile.temperature, topP = profile.topP, maxTokens = profile.maxTokens } = sampling;
  return { profile: name, model, images, extraBody, temperature, topP, maxTokens };
}
