/** The threads and processes that a test has caused, for it to end. */
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { basename } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { descendants } from '../editor/rig/processes';

export const until = (check) => vi.waitFor(check, { timeout: 45_000, interval: 25 });

/** This thread's children of one kind, as they start. The first `doomed` are killed before they do anything. */
export function children(name: string, doomed = 0) {
  const seen = Object.assign([], { doomed });
  const listener = ({ process: child }) =>
    child.once('spawn', () => {
      if (basename(child.spawnargs.at(-1)) !== `${name}.js`) return;
      if (seen.push(child) <= seen.doomed) child.kill('SIGKILL');
    });
  subscribe('child_process', listener);
  onTestFinished(() => void unsubscribe('child_process', listener));
  return seen;
}

export function workers() {
  const seen = [];
  const listener = (worker) => seen.push(worker);
  process.on('worker', listener);
  onTestFinished(() => void process.off('worker', listener));
  return seen;
}

/** The ids of our programs of one kind, at any depth below a process. */
export const running = (name: string, below = process.pid) =>
  descendants(below).flatMap(({ pid, command }) => (command.endsWith(`${name}.js`) ? pid : []));

/** One that has ended may wait a while for the system to collect it, and is then in brackets or defunct. */
export const survivors = (pids: number[]) =>
  descendants(0).filter(({ pid, command }) => pids.includes(pid) && !/defunct|^[[(]/.test(command));
