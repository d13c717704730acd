import { readdirSync, readFileSync } from 'node:fs';

/** Of a process and its descendants: memory, with shared pages counted once, and processor seconds so far. */
export function survey(pid: string): { megabytes: number; processor: number } {
  const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
  const total = { megabytes: 0, processor: 0 };
  try {
    // Its own hundredths of a second, and those of the children that have ended: see proc_pid_stat(5).
    for (const ticks of read('stat').split(') ')[1].split(' ').slice(11, 15))
      total.processor += Number(ticks) / 100;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    for (const { megabytes, processor } of children.map(survey)) {
      total.megabytes += megabytes;
      total.processor += processor;
    }
    total.megabytes += Number(/^Pss: +(\d+)/m.exec(read('smaps_rollup'))?.[1] ?? 0) / 1024;
  } catch {
    // It has just ended.
  }
  return total;
}
