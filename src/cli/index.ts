import { Command, CommanderError } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { RefusedEdit } from '../core/editing/figure-edits.ts';
import { packageVersion } from '../engine/store/paths.ts';
import { troubleOf } from '../engine/store/trouble.ts';
import { addAuditCommands } from './audit.ts';
import { addBackupCommands } from './backups.ts';
import { addCatalogCommands } from './catalog.ts';
import { addTeamCommands } from './changes.ts';
import { addEditCommands } from './edit.ts';
import { addEndpointCommands } from './endpoints.ts';
import { addExperimentCommands } from './experiments.ts';
import { addGradeCommand } from './grade.ts';
import { addLabelCommand } from './label.ts';
import { addLanguageCommands } from './language.ts';
import { printableLines } from './output.ts';
import { addParseCommand } from './parse.ts';
import { addPolicyCommands } from './policies.ts';
import { addProgramCommand } from './program.ts';
import { addProofCommand } from './proof.ts';
import { addReleaseCommands } from './release.ts';
import { addReviewCommands } from './review.ts';
import { addRunCommands } from './runs.ts';
import { addServeCommand } from './serve.ts';
import { addSimilarityCommand } from './similarity.ts';
import { addStartCommands } from './start-runs.ts';
import { addTransferCommands } from './transfer.ts';
import { addVaryCommand } from './vary.ts';
import { addVisionCommands } from './vision.ts';

const FAILED = 1;
const WRONG_USAGE = 2;

const COPYING = '"geoform backups copy DIR" copies it.';
const REMEDIES: Record<string, string> = {
  damaged: '"geoform backups" lists the backups, and "geoform backups restore latest" restores the newest.',
  full: `${COPYING} "geoform backups remove" deletes old backups.`,
  'read-only': COPYING,
  failing: COPYING,
};

const program = new Command('geoform')
  .description('Correct, compare, solve and export plane-geometry data sets.')
  .version(packageVersion())
  .showHelpAfterError('Run it with --help for the options.')
  .exitOverride();

for (const add of [
  addTransferCommands,
  addLabelCommand,
  addVaryCommand,
  addCatalogCommands,
  addEditCommands,
  addLanguageCommands,
  addParseCommand,
  addGradeCommand,
  addSimilarityCommand,
  addProofCommand,
  addEndpointCommands,
  addStartCommands,
  addPolicyCommands,
  addRunCommands,
  addExperimentCommands,
  addAuditCommands,
  addProgramCommand,
  addReleaseCommands,
  addReviewCommands,
  addTeamCommands,
  addBackupCommands,
  addVisionCommands,
  addServeCommand,
]) {
  add(program);
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : FAILED));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else {
    console.error(printableLines(`geoform: ${(error as Error).message}`));
    const remedy = REMEDIES[troubleOf(error)?.kind ?? ''];
    if (remedy) console.error(remedy);
    process.exitCode = error instanceof InputError || error instanceof RefusedEdit ? WRONG_USAGE : FAILED;
  }
}
