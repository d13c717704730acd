import { fork } from 'node:child_process';
import { setPriority } from 'node:os';
import { type BirpcReturn, createBirpc } from 'birpc';

export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

export interface Child<Functions extends object> {
  call: Remote<Functions>;
  /** Resolves when the process has ended, however that came about. Calls under way are rejected. */
  ended: Promise<Error>;
  kill(): Promise<unknown>;
}

/** Where one of our built programs is, whether this code runs from source or from a bundle. */
export const programPath = (name: string) => require.resolve(`#dist/${name}`);

const BACKGROUND_PRIORITY = 10;

export function startChild<Functions extends object>(
  name: 'indexer' | 'extractor' | 'analyst' | 'model',
  local: object = {},
  background = false,
): Child<Functions> {
  const child = fork(programPath(name), {
    serialization: 'advanced',
    // A scan or a batch makes much short-lived data, and with less room spends a fifth of its time collecting it.
    execArgv: name === 'indexer' ? ['--min-semi-space-size=16', '--max-semi-space-size=32'] : [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  if (background && child.pid) {
    try {
      setPriority(child.pid, BACKGROUND_PRIORITY);
    } catch {
      // We are at a lower priority already, which the child inherits.
    }
  }
  const call = createBirpc<Functions, object>(local, {
    // A failed send means that the process is ending, and that rejects the call.
    post: (message) => child.send(message, () => {}),
    on: (receive) => child.on('message', receive),
    timeout: -1,
  });
  const ended = new Promise<Error>((resolve) => {
    child.on('error', resolve);
    child.on('exit', (code, signal) =>
      resolve(new Error(`The ${name} process stopped (${signal ?? code}).`)),
    );
  }).then((error) => {
    call.$close(error);
    return error;
  });
  return {
    call,
    ended,
    kill() {
      child.kill('SIGKILL');
      return ended;
    },
  };
}

/** Answers the parent process, and ends with it. */
export function serveParent<Functions extends object>(local: object): Remote<Functions> {
  process.on('disconnect', () => process.exit());
  return createBirpc<Functions, object>(local, {
    post: (message) => process.send?.(message, undefined, undefined, () => {}),
    on: (receive) => process.on('message', receive),
    timeout: -1,
  });
}
