import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { kill, startGroup } from '../../test/editor/rig/processes';
import { CLI } from '../cli';
import { type Measure, timed } from './sheet';
import { NEW_NAME, type Subject, TRIGGER, TURNS } from './subject';

function start({ store, preset }: Subject, args: string[]) {
  const options = ['--store', store, '--preset', preset, '--json'];
  return startGroup(process.execPath, [CLI, ...args, ...options], { stdio: 'pipe' });
}

async function finish(child: ChildProcess): Promise<void> {
  child.stdout?.resume();
  const [messages, [status]] = await Promise.all([child.stderr && text(child.stderr), once(child, 'exit')]);
  if (status !== 0) throw new Error(messages?.trim());
}

/** Brings the store up to date, however long that takes. */
export const warmUp = (subject: Subject) => finish(start(subject, ['index', subject.folder]));

/** Each figure is of a whole process, which opens the folder anew. */
export async function throughCli(subject: Subject, measure: Measure): Promise<void> {
  const { folder, files, terms, rare, scratch, records, hasKeywords } = subject;
  let child: ChildProcess | undefined;
  function stopOverdue(): void {
    if (child?.pid && child.exitCode === null) kill(-child.pid);
    child = undefined;
  }
  async function command(feature: string, ...args: string[]): Promise<boolean> {
    const outcome = await measure(feature, () =>
      timed(() => {
        child = start(subject, args);
        return finish(child);
      }),
    );
    stopOverdue();
    return outcome === 'timed';
  }

  await command('opening', 'index', folder);
  let replies: AsyncIterator<string> | undefined;
  const complete = async (turn: number) => {
    child ??= start(subject, ['complete', folder]);
    replies ??= createInterface(child.stdout)[Symbol.asyncIterator]();
    child.stdin?.write(`${JSON.stringify({ file: files[turn], text: `${terms[turn]}, s` })}\n`);
    if ((await replies.next()).done) throw new Error('There was no reply.');
  };
  await measure('completion', (turn) => timed(() => complete(turn)), TURNS);
  stopOverdue();
  await command('suggestions', 'suggest', folder, files[0]);
  await command('similar terms', 'terms', folder, terms[0]);
  await command('gallery: all captions', 'captions', folder);
  await command('references: a query', 'captions', folder, '--where', JSON.stringify(terms[0]));
  await command('search', 'search', folder, '--like', files[0]);
  await command('describe', 'describe', folder, files[0]);
  await command('goes-with', 'terms', folder, terms[0], '--attribute', 'looks');
  await command('next', 'next', folder);
  await command('export', 'export', folder, '--format=jsonl', '--out', join(scratch, 'cli.jsonl'), '--force');
  await command('preview of all', 'edit', folder, '--add', TRIGGER, '--front', TRIGGER, '--dry-run');
  if (hasKeywords && (await command('edit', 'edit', folder, '--rename', `${rare}=${NEW_NAME}`)))
    await command('undo', 'undo', folder);
  await command('audit', 'audit', folder);
  await command('eval', 'eval', folder);
  await command('records', 'suggest', records, files[0], '--attribute', 'subject');
}
