import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ROOT } from '../../scripts/programs.ts';

export const DATA = resolve(ROOT, process.env.GEOFORM_DATA ?? '../shared/data');
export const HAS_DATA = existsSync(resolve(DATA, 'geometry3k'));
export const NO_DATA = 'the real data is absent; set GEOFORM_DATA';
