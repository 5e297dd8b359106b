import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { GEOFORM } from '../scripts/serving.ts';

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>{const u=process.resourceUsage();console.error("peak",u.maxRSS,"busy",u.userCPUTime+u.systemCPUTime)})';

export interface Cost {
  seconds: number;
  /** Resident, with the worker threads. */
  peakMb: number;
  /** Processor time, of all threads together. */
  busySeconds: number;
  stdout: string;
}

/** Runs `geoform` in a process of its own. */
export async function measureCommand(workspace: string, args: string[]): Promise<Cost> {
  const started = performance.now();
  const line = ['--import', REPORT_USAGE, GEOFORM, ...args, '-w', workspace];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, line, { maxBuffer: Infinity });
  const most = (name: string): number =>
    Math.max(...[...stderr.matchAll(new RegExp(`${name} (\\d+)`, 'g'))].map((match) => Number(match[1])));
  return {
    seconds: (performance.now() - started) / 1000,
    peakMb: most('peak') / 1024,
    busySeconds: most('busy') / 1e6,
    stdout,
  };
}
