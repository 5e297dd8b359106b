import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { GEOFORM } from '../scripts/serving.ts';

const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

export interface Cost {
  seconds: number;
  /** Resident, with the worker threads. */
  peakMb: number;
}

/** Runs `geoform` in a process of its own. */
export async function measureCommand(workspace: string, args: string[]): Promise<Cost> {
  const started = performance.now();
  const line = ['--import', REPORT_PEAK, GEOFORM, ...args, '-w', workspace];
  const { stderr } = await promisify(execFile)(process.execPath, line, { maxBuffer: Infinity });
  const peakKb = Math.max(...[...stderr.matchAll(/peak (\d+)/g)].map((match) => Number(match[1])));
  return { seconds: (performance.now() - started) / 1000, peakMb: peakKb / 1024 };
}
