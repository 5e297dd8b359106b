// Runs one of the project's TypeScript scripts on a Node that is recent enough.
import { handOver } from './node-version.js';

handOver(['--experimental-strip-types', '--disable-warning=ExperimentalWarning', ...process.argv.slice(2)]);
