import { createInterface } from 'node:readline';
import type { Engine } from '../../protocol/engine';
import { messageOf } from '../../protocol/wording';
import { fileArgument } from '../file-argument';
import { followDisk } from '../follow-disk';
import { tell } from '../messages';
import { type FolderOptions, folderCommand } from '../options';
import { printJson } from '../output';
import { withEngine } from '../with-engine';

interface Reply {
  file: string | null;
  items: string[];
  error: string | null;
}

export const completeCommand = folderCommand(
  'complete',
  "answer JSON lines {file, text} on standard input with the editor's completion list",
  [`echo '{"file": "trips/lake.jpg", "text": "water, bo"}' | captionwalk complete photos`],
).action((folder: string, options: FolderOptions) =>
  withEngine(folder, options, async (engine, settled) => {
    await settled();
    const catchUp = await followDisk(engine, folder);
    let lineNumber = 0;
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      lineNumber++;
      // Trimming also drops the byte order mark that PowerShell sends.
      const request = line.trim();
      if (!request) continue;
      await catchUp();
      const reply = await answer(engine, folder, request);
      if (reply.error) tell(`warning: line ${lineNumber}: ${reply.error}`);
      await printJson([reply]);
    }
  }),
);

async function answer(engine: Engine, folder: string, line: string): Promise<Reply> {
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
    const completions = await engine.complete(item.file, request.text, undefined, {
      asCaption: true,
      language,
    });
    return { file, items: completions?.items.map(({ term }) => term) ?? [], error: null };
  } catch (error) {
    return { file, items: [], error: messageOf(error) };
  }
}
