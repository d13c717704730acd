import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { mockCaptionServer } from '../fixtures/caption-server';
import { drawPicture } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, run, json, startGroup, textsIn } = sandbox();
const SUN = 'A red sun hangs in the sky.';

/** A folder of different pictures with no captions, a server, and the command that describes them with it. */
async function setUp(name: string, count: number) {
  mkdirSync(join(root, name));
  for (let at = 0; at < count; at++)
    writeFileSync(join(root, name, `${at}.png`), await drawPicture('sun', at));
  const server = await mockCaptionServer(SUN);
  const command = ['describe', name, '--server', server.url, '--preset', 'offline', '--instruction', name];
  return { server, command, write: [...command, '--write', '--min-confidence', '0'] };
}

describe('describe --write', { timeout: 120_000 }, () => {
  it('shows a dry run, saves the same captions for the uncaptioned items, and is undone', async () => {
    const { server, command, write } = await setUp('new', 3);
    writeFileSync(join(root, 'new/2.txt'), 'porch');

    const unsure = await run([...command, '--write', '--min-confidence', '1']);
    expect(unsure).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('2 of 2 had no') });
    const dry = await run([...write, '--dry-run']);
    expect(dry.stdout).toMatch(/^File +Sure +Suggested captions\n0\.png +\d+% +A red sun/);
    expect(textsIn('new')).toEqual({ '2.txt': 'porch' });

    const { rows, status } = await json(write);
    expect(status).toBe(0);
    expect(rows).toEqual(
      ['0.png', '1.png'].map((file) => ({ file, captions: [SUN], confidence: [expect.any(Number)] })),
    );
    expect(textsIn('new')).toEqual({ '0.txt': SUN, '1.txt': SUN, '2.txt': 'porch' });
    expect(server.requests.map(({ instruction }) => instruction.includes('new'))).toEqual([true, true]);

    await run(['undo', 'new']);
    expect(textsIn('new')).toEqual({ '2.txt': 'porch' });
  });

  it('finishes only what was cut off, keeping its bytes, and replaces only what is named', async () => {
    const { server, write } = await setUp('cut', 3);
    const cut = 'A red  sun hangs in the sky.\r\n\r\nIt is as round as a';
    writeFileSync(join(root, 'cut/0.txt'), `${cut}\r\n`);
    writeFileSync(join(root, 'cut/1.txt'), 'porch, A cat sits on a mat.');
    server.script.answer = '$1 coin. It is very bright.';
    await run([...write, '--finish']);
    const finished = `${cut} $1 coin.\r\n`;
    expect(textsIn('cut')).toEqual({ '0.txt': finished, '1.txt': 'porch, A cat sits on a mat.' });

    server.script.answer = SUN;
    expect((await run([...write, '--replace'])).status).toBe(1);
    await run([...write, '--replace', '1.png']);
    expect(textsIn('cut')).toEqual({ '0.txt': finished, '1.txt': SUN });
  });

  it('saves what is finished when the server fails, and then does the rest', async () => {
    const { server, write } = await setUp('halted', 3);
    server.script.answer = [SUN, { status: 429, headers: { 'retry-after': '3600' } }];
    const halted = await run(write);
    expect(halted.status).toBe(1);
    expect(halted.stderr).toMatch(/error: .*limiting requests.* 1 of 3 were done\. Run the command again/);
    expect(textsIn('halted')).toEqual({ '0.txt': SUN });

    server.script.answer = SUN;
    expect((await json(write)).rows.map(({ file }) => file)).toEqual(['1.png', '2.png']);
  });

  it.skipIf(process.platform === 'win32')(
    'writes nothing after Ctrl+C, and asks for nothing twice',
    async () => {
      const { server, write } = await setUp('stopped', 2);
      server.script.answer = [SUN, { text: 'A', hold: new Promise(() => {}) }, SUN];
      const child = startGroup(...write);
      await expect.poll(() => server.requests.length, { timeout: 60_000 }).toBe(2);
      process.kill(-child.pid, 'SIGINT');
      const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
      expect([status, textsIn('stopped')]).toEqual([130, {}]);
      expect(stderr).toContain('Stopped after 1 of 2.');

      expect((await json(write)).rows).toHaveLength(2);
      expect(server.requests).toHaveLength(3);
    },
  );

  it('refuses a page, and a length that is none', async () => {
    expect((await run(['describe', '.', 'post.md', '--write'])).stderr).toContain('never changes a page');
    expect((await run(['describe', '.', '--length', 'huge'])).stderr).toContain('short, long or a number');
  });
});
