#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { handOver, isNodeRecent } from './node-version.js';

const cli = new URL('../out/main/cli.js', import.meta.url);

if (!existsSync(cli)) {
  console.error('Geoform Studio is not built yet. Run: npm install && npm run build');
  process.exit(1);
}
if (isNodeRecent) await import(cli.href);
else handOver([fileURLToPath(cli), ...process.argv.slice(2)]);
