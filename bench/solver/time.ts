// A process of its own. Takes a checkout and the data folder, and prints its solver's time on each of GPT-4o's problems.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { solve as Solve } from '../../src/core/solver/solve.ts';
import { pgps9kCases } from './cases.ts';

const [checkout, dataFolder] = process.argv.slice(2) as [string, string];
const { solve }: { solve: typeof Solve } = await import(pathToFileURL(join(checkout, 'src/core/solver/solve.ts')).href);
process.stdout.write(JSON.stringify(pgps9kCases(dataFolder, 'gpt4o').map(({ input }) => solve(input).ms)));
