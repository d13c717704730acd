/** Tells the user that ffmpeg is missing, and what to do about it. */

import * as vscode from 'vscode';
import type { Status } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import type { EngineClients } from '../engine-clients';
import { inform, showFailure } from '../notify';
import { readPath } from '../settings';

/** In a remote window the setting is among the remote's, not the user's. */
export const OPEN_FFMPEG_SETTING: [command: string, options: object] = [
  vscode.env.remoteName ? 'workbench.action.openRemoteSettings' : 'workbench.action.openSettings',
  { query: 'captionwalk.ffmpeg' },
];

function remedy(): string {
  const named = readPath('ffmpeg');
  return named
    ? `It cannot be run at ${named}: check the setting captionwalk.ffmpeg.`
    : 'Install it from ffmpeg.org or your package manager, or name it in the setting captionwalk.ffmpeg.';
}

/** What to do about ffmpeg, if any file is waiting for it. */
export function ffmpegAdvice(statuses: Status[]): string | undefined {
  const waiting = statuses.reduce((sum, { needFfmpeg = 0 }) => sum + needFfmpeg, 0);
  return waiting > 0 ? `It needs ffmpeg for ${counted(waiting, 'file')}. ${remedy()}` : undefined;
}

/** Says what to install once a window, and once more for each new setting that does not work either. */
export function registerMissingFfmpeg(collections: EngineClients): vscode.Disposable {
  let told: string | undefined;

  async function tell(): Promise<void> {
    told = remedy();
    const message = `Captionwalk needs ffmpeg for video, and for sound other than WAV. ${told}`;
    if (await inform(message, 'Open Setting')) await vscode.commands.executeCommand(...OPEN_FFMPEG_SETTING);
  }

  return collections.onDidChange(({ status }) => {
    if (status?.needFfmpeg && told !== remedy()) tell().catch(showFailure);
  });
}
