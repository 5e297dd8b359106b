import { reportRun } from '../../src/engine/runs/report.ts';
import { readRows } from '../../src/engine/runs/run-rows.ts';

export async function reportWithRows(workspace, id) {
  return { ...(await reportRun(workspace, id)), rows: readRows(workspace, id) };
}
