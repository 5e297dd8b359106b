import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Pinned } from '../../core/chat/profile.ts';
import { fillPrompt, PROMPT_NAMES, type PromptName } from '../../core/chat/prompts.ts';
import { decodeText } from '../../core/common/decode.ts';
import { InputError } from '../../core/common/errors.ts';
import { packagePath } from '../store/paths.ts';
import type { Workspace } from '../store/workspace.ts';

export interface PromptFile {
  name: PromptName;
  path: string;
  /** Whether it is the workspace's own copy, which is used in place of the built-in one. */
  isCopy: boolean;
}

const copyPath = (workspace: Workspace, name: PromptName): string => join(workspace.folder, 'prompts', `${name}.md`);

function locate(workspace: Workspace, name: PromptName): PromptFile {
  const isCopy = existsSync(copyPath(workspace, name));
  return { name, isCopy, path: isCopy ? copyPath(workspace, name) : packagePath('resources/prompts', `${name}.md`) };
}

export function listPrompts(workspace: Workspace): PromptFile[] {
  return PROMPT_NAMES.map((name) => locate(workspace, name));
}

/** A run that repeats another has that one's prompts. */
export function readPrompt(workspace: Workspace, name: PromptName, pinned?: Pinned): string {
  if (pinned?.texts[name]) return pinned.texts[name];
  const { path } = locate(workspace, name);
  const prompt = fillPrompt(readPromptFile(path).replaceAll('\r\n', '\n'));
  if (prompt === '') throw new InputError(`The prompt ${path} is empty. Delete the file to use the built-in one.`);
  return prompt;
}

function readPromptFile(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read the prompt ${path}: ${(error as Error).message}`);
  }
}

/** Leaves copies that are there already alone. */
export function copyPrompts(workspace: Workspace): void {
  mkdirSync(join(workspace.folder, 'prompts'), { recursive: true });
  for (const { name, path, isCopy } of listPrompts(workspace))
    if (!isCopy) copyFileSync(path, copyPath(workspace, name));
}
