/** Starting programs so that all they start can be stopped, and finding what they have started. */
import { type ChildProcess, execFileSync, type SpawnOptions, spawn } from 'node:child_process';

interface RunningProcess {
  pid: number;
  parent: number;
  command: string;
}

const groups: number[] = [];

/** Starts a program as the leader of a new process group, for `stopGroups` to end. */
export function startGroup(program: string, args: string[], options: SpawnOptions): ChildProcess {
  const child = spawn(program, args, { ...options, detached: true });
  if (child.pid) groups.push(child.pid);
  return child;
}

export function stopGroups(): void {
  for (const leader of groups.splice(0)) {
    // Chromium leads a group of its own.
    for (const { pid } of descendants(leader)) kill(-pid);
    kill(-leader);
  }
}

/** A negative id names a process group. */
export function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

export function descendants(ancestor: number): RunningProcess[] {
  const table = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  const all = [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
  const below = (pid: number): RunningProcess[] =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(ancestor);
}
