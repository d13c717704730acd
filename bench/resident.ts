import { execFileSync } from 'node:child_process';

/** A process, and the programs of ours that it and they have started, with their resident memory. */
export function residents(pid = process.pid): { program?: string; megabytes: number }[] {
  const all = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => {
      const [own, parent, kibibytes] = line.trim().split(/\s+/).map(Number);
      return { own, parent, program: /dist\/(\w+)\.js$/.exec(line)?.[1], megabytes: kibibytes * 1024e-6 };
    });
  const found = all.filter(({ own }) => own === pid);
  for (const { own } of found) found.push(...all.filter(({ parent, program }) => parent === own && program));
  return found;
}

export const residentMegabytes = (pid = process.pid) =>
  Math.round(residents(pid).reduce((sum, { megabytes }) => sum + megabytes, 0));
