import { fork } from 'node:child_process';
import { setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { CONCURRENT_FETCHES } from '../../scan/files';
import { programPath } from './programs';
import { Crash, connect, type Remote } from './rpc';

export type { Remote };

export interface Child<Functions extends object> {
  call: Remote<Functions>;
  /** Resolves when the process has ended, however that came about. Calls under way are rejected. */
  ended: Promise<Error>;
  kill(): Promise<unknown>;
}

const BACKGROUND_PRIORITY = 10;
/** Node's default, which the indexer's children would not get by inheriting its own number. */
const FILE_THREADS = 4;

/** The variable that tells a child to watch its standard input, which closes when its parent is gone. */
const LIFELINE = 'CAPTIONWALK_LIFELINE';
const WATCHDOG = `
  new (require('node:net').Socket)({ fd: 0, writable: false })
    .on('close', () => process.kill(process.pid, 'SIGKILL'))
    .resume();
`;

export function startChild<Functions extends object>(
  name: 'indexer' | 'extractor' | 'analyst' | 'model' | 'writer' | 'gpu',
  local: object = {},
  background = false,
): Child<Functions> {
  // The analyst computes for minutes without hearing of anything, and a graphics card may hang. An indexer had better
  // finish its batch.
  const deaf = name === 'analyst' || name === 'gpu';
  const child = fork(programPath(name), {
    serialization: 'advanced',
    // A scan or a batch makes much short-lived data, and with less room spends a fifth of its time collecting it.
    execArgv: name === 'indexer' ? ['--min-semi-space-size=16', '--max-semi-space-size=32'] : [],
    stdio: [deaf ? 'pipe' : 'ignore', 'ignore', 'ignore', 'ipc'],
    env: {
      ...process.env,
      ELECTRON_RUN_AS_NODE: '1',
      [LIFELINE]: deaf ? '1' : '',
      UV_THREADPOOL_SIZE: String(name === 'indexer' ? CONCURRENT_FETCHES : FILE_THREADS),
    },
  });
  if (background && child.pid) {
    try {
      setPriority(child.pid, BACKGROUND_PRIORITY);
    } catch {
      // We are at a lower priority already, which the child inherits.
    }
  }
  let reason: Error | undefined;
  function stop(why: Error): void {
    reason ??= why;
    child.kill('SIGKILL');
  }
  const { call, cut } = connect<Functions>(
    { ...local, resign: (message: string) => stop(new Crash(message)) },
    child,
    // A failed send means that the process is ending, and that rejects the call.
    (message) => child.send(message, () => {}),
  );
  const ended = new Promise<Error>((resolve) => {
    child.on('error', ({ message }) => resolve(new Crash(`The ${name} process cannot start (${message}).`)));
    child.on('exit', (code, signal) =>
      resolve(reason ?? new Crash(`The ${name} process stopped (${signal ?? `status ${code}`}).`)),
    );
  }).then((error) => {
    cut(error);
    return error;
  });
  return {
    call,
    ended,
    kill() {
      stop(new Error(`The ${name} process was closed.`));
      return ended;
    },
  };
}

let parent: Remote<{ resign(message: string): void }> | undefined;

/** Answers the parent process, and ends with it. */
export function serveParent<Functions extends object>(local: object): Remote<Functions> {
  process.on('disconnect', () => process.exit());
  if (process.env[LIFELINE]) new Worker(WATCHDOG, { eval: true }).on('error', () => {}).unref();
  const { call } = connect<Functions>(local, process, (message) =>
    process.send?.(message, undefined, undefined, () => {}),
  );
  parent = call as typeof parent;
  return call;
}

/** Has the parent end this process as if it had crashed, for a fault that only a fresh start can cure. */
export function resign(message: string): void {
  void parent?.resign.asEvent(message);
}
