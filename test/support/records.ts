import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { vi } from 'vitest';

/** Runs one command in this process on a file of the records, and returns the JSON lines that it prints. */
export async function runOnRecords(
  addCommand: (program: Command) => void,
  records: unknown[],
  ...args: string[]
): Promise<unknown[]> {
  const folder = mkdtempSync(join(tmpdir(), 'geoform-'));
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  try {
    const file = join(folder, 'records.jsonl');
    writeFileSync(file, records.map((record) => JSON.stringify(record)).join('\n'));
    const program = new Command().exitOverride();
    addCommand(program);
    await program.parseAsync([...args, file], { from: 'user' });
    return log.mock.calls.map(([line]) => JSON.parse(line));
  } finally {
    log.mockRestore();
    rmSync(folder, { recursive: true });
  }
}
