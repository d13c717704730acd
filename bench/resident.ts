import { execFileSync } from 'node:child_process';

/** The resident memory of a process, and of the programs of ours that it has started. */
export function residentMegabytes(pid = process.pid): number {
  const kibibytes = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => ({ line, fields: line.trim().split(/\s+/).map(Number) }))
    .filter(
      ({ line, fields: [own, parent] }) => own === pid || (parent === pid && /dist\/\w+\.js$/.test(line)),
    )
    .reduce((sum, { fields }) => sum + fields[2], 0);
  return Math.round((1024 * kibibytes) / 1e6);
}
