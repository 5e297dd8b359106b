import { Argument, type Command } from 'commander';
import {
  DEFAULT_CONCURRENCY,
  OMITTABLE,
  PROFILE_DEFAULTS,
  type Profile,
  ROLES,
  type Role,
  removalWarning,
  TOKEN_FIELDS,
} from '../core/chat/profile.ts';
import { InputError } from '../core/common/errors.ts';
import { validated } from '../core/common/validation.ts';
import { parseObject } from '../engine/datasets/formats/json.ts';
import { type ServerCheck, testConnection } from '../engine/models/connection-test.ts';
import {
  assignRole,
  listProfiles,
  profileSchema,
  readRoles,
  removeProfile,
  requireProfile,
  saveProfile,
} from '../engine/models/profiles.ts';
import { copyPrompts, listPrompts } from '../engine/models/prompt-files.ts';
import { Connection } from '../engine/models/wire.ts';
import { unfinishedRunsOn } from '../engine/runs/resume.ts';
import { withEngine } from './open-engine.ts';
import {
  aList,
  aNumber,
  inWorkspace,
  type WorkspaceCommand,
  type WorkspaceOptions,
  wholeNumber,
  withSampling,
} from './options.ts';
import { printList, printNote, printResult } from './output.ts';

interface AddOptions extends WorkspaceOptions {
  url: string[];
  model?: string;
  concurrency?: number;
  extraBody?: string;
}

export function addEndpointCommands(program: Command): void {
  const endpoints = program
    .command('endpoints')
    .description('model profiles: vLLM and other servers with the OpenAI API');
  const subcommand = (name: string, description: string): WorkspaceCommand =>
    inWorkspace(endpoints.command(name)).description(description);

  withSampling(subcommand('add', 'add a profile, or replace the one of that name'))
    .argument('<name>')
    .requiredOption('--url <address>', 'such as http://localhost:8000/v1; repeat it for more servers', aList)
    .option('--model <model>', "(default: the server's only one)")
    .option('--concurrency <n>', `requests at once on each server (default: ${DEFAULT_CONCURRENCY})`, wholeNumber(1))
    .option('--key-variable <name>', 'the environment variable that holds the key')
    .option('--ca-file <file>', 'a certificate authority to trust for these servers, in PEM form')
    .option('--no-images', 'the model reads text only')
    .option('--omit <fields>', `leave out of requests: ${OMITTABLE.join(', ')}`, aList)
    .option('--token-field <field>', TOKEN_FIELDS.join(' or '))
    .option('--extra-body <json>', 'more fields for every request')
    .option('--idle-seconds <s>', `how long a reply may be silent (default: ${PROFILE_DEFAULTS.idleSeconds})`, aNumber)
    .option('--retries <n>', `(default: ${PROFILE_DEFAULTS.retries})`, wholeNumber(0))
    .action(addProfile);

  subcommand('list', 'the profiles and their roles').withEngine(({ workspace }, options: WorkspaceOptions) => {
    const roles = readRoles(workspace);
    const profiles = listProfiles(workspace).map((profile) => ({
      ...profile,
      roles: ROLES.filter((role) => roles[role] === profile.name),
    }));
    printList(profiles, options.json, {
      name: (profile) => profile.name,
      model: (profile) => profile.model,
      servers: (profile) => profile.servers.map(({ url, concurrency }) => `${url} ×${concurrency}`).join(', '),
      roles: (profile) => profile.roles.join(', '),
    });
  });

  subcommand('test', "list each server's models, and find its context length, image limit and structured output")
    .argument('<name>')
    .withEngine(async ({ workspace }, name: string, options: WorkspaceOptions) => {
      const checks = await testConnection(requireProfile(workspace, name));
      printList(checks, options.json, {
        server: (check) => check.url,
        models: modelsOf,
        result: (check) => check.message,
      });
      if (!checks.every(({ ok }) => ok)) process.exitCode = 1;
    });

  subcommand('role', 'give a role its profile')
    .addArgument(new Argument('<role>').choices(ROLES))
    .argument('<name>')
    .withEngine(({ workspace }, role: Role, name: string) => assignRole(workspace, role, name));

  subcommand('remove', 'remove a profile')
    .argument('<name>')
    .withEngine(({ workspace }, name: string) => {
      removeProfile(workspace, name);
      const waiting = unfinishedRunsOn(workspace, name);
      if (waiting.length > 0) printNote(`Warning: ${removalWarning(name, waiting)}`);
    });

  inWorkspace(program.command('prompts'))
    .description('list the prompt files in use')
    .option('--copy', 'copy them into the workspace, where you can edit them')
    .withEngine(({ workspace }, options: WorkspaceOptions & { copy?: true }) => {
      if (options.copy) copyPrompts(workspace);
      printList(listPrompts(workspace), options.json, { prompt: (file) => file.name, file: (file) => file.path });
    });
}

function modelsOf({ models }: Pick<ServerCheck, 'models'>): string {
  return models.map(({ id, contextLength }) => (contextLength ? `${id} (${contextLength} tokens)` : id)).join(', ');
}

async function addProfile(
  name: string,
  { workspace: folder, json, url, concurrency, extraBody, model = '', ...rest }: AddOptions,
): Promise<void> {
  const servers = url.map((each) => ({ url: each, concurrency }));
  const draft = validated(
    profileSchema,
    { ...rest, name, model, servers, extraBody: extraBody && parseObject(extraBody) },
    'The endpoint',
  );
  const profile = { ...draft, model: draft.model || (await onlyModel(draft)) };
  await withEngine({ workspace: folder }, ({ workspace }) => saveProfile(workspace, profile));
  printResult(json, profile, `Saved "${name}", with the model ${profile.model}.`);
}

async function onlyModel(profile: Profile): Promise<string> {
  const models = await new Connection(profile, profile.servers[0]?.url ?? '').listModels().catch((error: Error) => {
    throw new InputError(`Give --model. ${error.message}`);
  });
  const [only, another] = models;
  if (only && !another) return only.id;
  throw new InputError(`Give --model. The server has: ${modelsOf({ models }) || 'none'}.`);
}
