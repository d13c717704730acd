#!/usr/bin/env node
import { messageOf } from '../protocol/wording';
import { tell } from './output';
import { program } from './program';

function fail(error: unknown): void {
  tell(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});
// Messages that nobody reads are no reason to stop the job.
process.stderr.on('error', () => {});

program.parseAsync().catch(fail);
