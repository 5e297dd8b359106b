import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where the window and the command line both look, unless told otherwise. */
export function defaultWorkspace(): string {
  return process.env.GEOFORM_WORKSPACE || join(homedir(), 'geoform-workspace');
}
