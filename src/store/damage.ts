import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * lmdb trusts its file, and kills the process (SIGBUS, SIGSEGV) on one that was cut short or partly
 * overwritten. So each commit leaves a note of the file's size and time. A smaller file is damaged,
 * since lmdb's never shrink; one with another time is first tried in a process that may die.
 */

/** MDB_PAGE_NOTFOUND, MDB_CORRUPTED, MDB_VERSION_MISMATCH and MDB_INVALID in lmdb.h. */
const DAMAGE_CODES = new Set([-30797, -30796, -30794, -30793]);
/** MDB_BAD_TXN: in the trial's one transaction, only a bad page causes it. */
const BAD_TRANSACTION = -30782;
const CRASH_SIGNALS = new Set(['SIGBUS', 'SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGILL']);
/** Windows reports a crash as an exit status from here up. */
const FIRST_CRASH_STATUS = 0xc0000000;
const DAMAGED_STATUS = 65;

/** Counts the keys, and reads the list of free pages by a write that is never committed. */
const TRIAL = `
  const { open, ABORT } = require(process.argv[1]);
  try {
    const lmdb = open(JSON.parse(process.argv[2]));
    lmdb.transactionSync(() => {
      let missing = lmdb.getStats().entryCount;
      for (const key of lmdb.getKeys()) missing--;
      if (missing) process.exitCode = ${DAMAGED_STATUS};
      lmdb.putSync(Buffer.of(0), Buffer.of(0));
      return ABORT;
    });
    lmdb.close();
  } catch (error) {
    if ([${[...DAMAGE_CODES, BAD_TRANSACTION]}].includes(error.code)) process.exitCode = ${DAMAGED_STATUS};
  }
`;

class DamageError extends Error {}

export function isDamage(error: unknown): boolean {
  return error instanceof DamageError || DAMAGE_CODES.has((error as { code: number }).code);
}

/** Throws if opening the database with these options could kill this process. */
export function checkFile(options: { path: string }): void {
  const [size, time] = readNote(options.path);
  const file = statFile(options.path);
  if (!file) {
    if (size) writeNote(options.path, '');
    return;
  }
  if (file.size < size) throw new DamageError('its file is shorter than it was');
  if (file.size === size && file.mtimeMs === time) return;
  const { signal, status } = spawnSync(
    process.execPath,
    ['-e', TRIAL, require.resolve('lmdb'), JSON.stringify(options)],
    { stdio: 'ignore', windowsHide: true },
  );
  if (status === DAMAGED_STATUS || CRASH_SIGNALS.has(signal ?? '') || (status ?? 0) >= FIRST_CRASH_STATUS) {
    throw new DamageError('its pages cannot be read');
  }
}

export function noteSoundFile(directory: string): void {
  const file = statFile(directory);
  if (file) writeNote(directory, `${file.size} ${file.mtimeMs}`);
}

/** Makes the next `checkFile` throw. */
export function noteDamagedFile(directory: string): void {
  writeNote(directory, 'Infinity');
}

export function statFile(directory: string) {
  return statSync(join(directory, 'data.mdb'), { throwIfNoEntry: false });
}

function readNote(directory: string): number[] {
  try {
    return readFileSync(join(directory, 'last-commit'), 'utf8').split(' ').map(Number);
  } catch {
    return [];
  }
}

function writeNote(directory: string, note: string): void {
  try {
    writeFileSync(join(directory, 'last-commit'), note);
  } catch {
    // A missing or stale note costs one trial, and must not fail a commit that succeeded.
  }
}
