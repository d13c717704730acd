import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { LIKELY } from '../protocol/editing';
import type { CaptionServerOptions, Preset } from '../protocol/engine';
import type { ArticleModel, WritingWishes } from '../protocol/sentences';
import { lengthNamed } from '../protocol/sentences';

/** What the history knows the editor's entries by. */
export const AUTHOR = 'editor';

export const configuration = (scope?: vscode.Uri) => vscode.workspace.getConfiguration('captionwalk', scope);

export type Settings = ReturnType<typeof readSettings>;

/** The settings that an engine is started with, as they apply to a folder. */
export function readSettings(folder: vscode.Uri) {
  const ours = configuration(folder);
  // A .txt file is decoded as plain text, before it is known to be a caption.
  const encoding = vscode.workspace
    .getConfiguration('files', { uri: folder, languageId: 'plaintext' })
    .get<string>('encoding');
  return {
    author: AUTHOR,
    include: ours.get<string[]>('include', []),
    exclude: ours.get<string[]>('exclude', []),
    preset: ours.get<Preset>('preset', 'default'),
    store: readPath('store'),
    modelFolder: readPath('modelFolder'),
    gpu: configuration().get('gpu', false),
    ffmpeg: readPath('ffmpeg'),
    captionServer: readCaptionServer(),
    vectors: pathFrom(folder.fsPath, ours.get('vectors', '').trim()),
    confined: !vscode.workspace.isTrusted,
    // The default is left out, so that the editor and the command line share their remembered scan.
    encoding: encoding === 'utf8' ? undefined : encoding,
  };
}

/** The confidence above which Suggest Keywords ticks a suggestion. Changing it restarts no engine. */
export function readPreTick(resource: vscode.Uri): number {
  return configuration(resource).get('preTick', LIKELY);
}

/** Undefined for `default`, which leaves the choice to the engine. */
export function readArticleModel(resource: vscode.Uri): ArticleModel | undefined {
  const model = configuration(resource).get<ArticleModel | 'default'>('articleModel', 'default');
  return model === 'default' ? undefined : model;
}

/** What the user asks of every written caption. Changing it restarts no engine. */
export function readWritingWishes(resource: vscode.Uri): WritingWishes {
  const ours = configuration(resource);
  const instruction = String(ours.get('captionInstruction') ?? '').trim() || undefined;
  const typed = String(ours.get('captionLength') ?? '').trim();
  const length = lengthNamed(typed);
  if (length !== undefined || typed === '') return { length, instruction };
  throw new Error(
    `The setting captionwalk.captionLength is “${typed}”. Give short, long or a number of words below 1,000.`,
  );
}

/** Only the user's own settings are read, so no workspace can have its pictures sent anywhere. */
export function readCaptionServer(): CaptionServerOptions | undefined {
  const [url, model] = ['captionServer', 'captionServerModel'].map((name) =>
    String(configuration().inspect(name)?.globalValue ?? '').trim(),
  );
  return url ? { url, model } : undefined;
}

/** These are machine settings, which no workspace can set. A relative path starts at the home directory. */
export function readPath(name: 'store' | 'modelFolder' | 'ffmpeg'): string | undefined {
  const path = configuration().get(name, '').trim();
  // A program's name without a directory is looked for on the PATH.
  if (name === 'ffmpeg' && /^[^\\/]+$/.test(path)) return path;
  return pathFrom(homedir(), path);
}

function pathFrom(directory: string, path: string): string | undefined {
  return path ? resolve(directory, path.replace(/^~(?=$|[\\/])/, homedir)) : undefined;
}
