import { watch } from 'node:fs';
import { join, posix } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import type { Engine } from '../../protocol/engine';
import { messageOf } from '../../protocol/wording';
import { withEngine } from '../collection';
import { fetchWriter } from '../model-download';
import { type FolderOptions, folderCommand } from '../options';
import { printJson, tell } from '../output';
import { fileArgument } from '../selection';

/**
 * For a command that keeps running: watches the directories that have items, and returns a function that
 * tells the engine what has changed in them. Node's recursive watch would hold a handle for every file on Linux.
 */
async function followDisk(engine: Engine, folder: string): Promise<() => Promise<void>> {
  const changed = new Set<string>();
  const paths = [...(await engine.select({})), ...(await engine.tables())];
  for (const directory of new Set(['.', ...paths.map((path) => posix.dirname(path))])) {
    try {
      watch(join(folder, directory), { persistent: false }, (_, name) =>
        changed.add(posix.join(directory, name ?? '')),
      ).on('error', () => {});
    } catch {
      // The directory has gone, or the system has no watches left. Its captions stay as they were read.
    }
  }
  return async () => {
    // This lets the watchers report a change that came together with the request.
    await setImmediate();
    const news = [...changed];
    changed.clear();
    if (news.length === 0) return;
    await engine.refresh(news);
    await engine.settled();
  };
}

export const completeCommand = folderCommand(
  'complete',
  "answer JSON lines {file, text} on standard input with the editor's completion list",
  [`echo '{"file": "trips/lake.jpg", "text": "water, bo"}' | captionwalk complete photos`],
).action((folder: string, options: FolderOptions) =>
  withEngine(folder, { ...options, meanings: 'named' }, async (engine, settled) => {
    await settled();
    const catchUp = await followDisk(engine, folder);
    let fetching: Promise<void> | undefined;
    const obtainWriter = () =>
      (fetching ??= fetchWriter(options).then((lack) => {
        if (lack) tell(`warning: sentences are completed from the captions alone. ${lack}`);
      }));
    let lineNumber = 0;
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      lineNumber++;
      // Trimming also drops the byte order mark that PowerShell sends.
      const request = line.trim();
      if (!request) continue;
      await catchUp();
      const reply = await answer(engine, folder, request, obtainWriter);
      if (reply.error) tell(`warning: line ${lineNumber}: ${reply.error}`);
      await printJson([reply]);
    }
  }),
);

/** The writing model is fetched at the first request that needs it, so keywords alone never download it. */
async function answer(engine: Engine, folder: string, line: string, obtainWriter: () => Promise<void>) {
  let file: string | null = null;
  try {
    const request: { file?: unknown; text?: unknown; language?: unknown } | null = JSON.parse(line);
    if (typeof request?.file === 'string') file = fileArgument(folder, request.file);
    if (file === null || typeof request?.text !== 'string') {
      throw new Error('Expected {"file": string, "text": string}.');
    }
    // Given a table or an XMP file, the engine would read the text in that format.
    const item = (await engine.focus(file)) ?? (await engine.items([file]))[0];
    const language = typeof request.language === 'string' ? request.language : item.language;
    const { text } = request;
    const list = () =>
      engine.complete(item.file, text, undefined, { asCaption: true, language, waitFor: 'list' });
    let completions = await list();
    if (completions?.pending === 'list') completions = await obtainWriter().then(list);
    return { file, items: completions?.items.map(({ term }) => term) ?? [], error: null };
  } catch (error) {
    return { file, items: [], error: messageOf(error) };
  }
}
