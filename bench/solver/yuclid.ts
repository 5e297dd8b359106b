import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

// Yuclid is the prover of Newclid. `pip install py-yuclid` puts it on the path.

/** Angles and ratios only, which is how Newclid runs it. */
const OPTIONS =
  '--mode ddar --disable-ar-dist --disable-ar-squared --disable-eqn-statements --disable-ar-sin --use-json --log-level warning';

export function hasYuclid(): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, 'yuclid')));
}

/** It takes one problem at a time. Only a shell tells how much processor time its children have used. */
export async function timeYuclid(dataFolder: string): Promise<{ seconds: number; proved: number }> {
  const folder = join(dataFolder, 'jgex', 'yuclid');
  const files = readdirSync(folder).map((name) => join(folder, name));
  const script = `ulimit -c 0; for file; do yuclid ${OPTIONS} --input-file "$file"; done; echo; times`;
  const { stdout } = await promisify(execFile)('sh', ['-c', script, 'sh', ...files], { maxBuffer: 2 ** 28 });
  const ofChildren = stdout.slice(stdout.trimEnd().lastIndexOf('\n'));
  const times = [...ofChildren.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, rest]) => 60 * Number(minutes) + Number(rest),
  );
  return {
    seconds: times.reduce((total, time) => total + time),
    proved: stdout.match(/"status":"solved"/g)?.length ?? 0,
  };
}
