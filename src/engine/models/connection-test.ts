import { readFile } from 'node:fs/promises';
import { userMessage } from '../../core/chat/chat.ts';
import type { Profile } from '../../core/chat/profile.ts';
import { packagePath } from '../store/paths.ts';
import { ServerFault } from './faults.ts';
import { requestBody, withImages } from './request-body.ts';
import { connect, type ServedModel } from './wire.ts';

const PATIENCE_MS = 60_000;

export interface ServerCheck {
  url: string;
  ok: boolean;
  models: ServedModel[];
  /** Null if it could not be told. */
  images: boolean | null;
  message: string;
}

/** Lists each server's models, which needs the key, and sends one small image, since the list does not tell of those. */
export function testConnection(profile: Profile): Promise<ServerCheck[]> {
  return Promise.all(profile.servers.map(({ url }) => checkServer(profile, url)));
}

async function checkServer(profile: Profile, url: string): Promise<ServerCheck> {
  const check: ServerCheck = { url, ok: false, models: [], images: null, message: '' };
  try {
    const connection = connect(profile, url, PATIENCE_MS);
    check.models = await connection.listModels();
    const model = profile.model || (check.models.length === 1 ? check.models[0]?.id : undefined);
    if (!model) return { ...check, message: 'The server answers. Choose one of its models.' };
    const question = { messages: [userMessage('Answer in one word.', { image: 'probe' }, 'What shape is this?')] };
    const body = requestBody({ ...profile, profile: profile.name, model, maxTokens: 16 }, profile, question);
    const probe = `data:image/png;base64,${await readFile(packagePath('resources/probe.png'), 'base64')}`;
    const { ms } = await connection.complete(await withImages(body, async () => probe));
    const message = `${model} answered in ${ms} ms${profile.images ? ', and takes images' : '; images are switched off'}.`;
    return { ...check, ok: true, images: profile.images || null, message };
  } catch (error) {
    const isBlind = error instanceof ServerFault && error.refusal?.kind === 'images';
    return {
      ...check,
      images: isBlind ? false : null,
      message: `${isBlind ? 'The model takes no images. ' : ''}${(error as Error).message}`,
    };
  }
}
