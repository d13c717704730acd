/** Tells the user of what is missing, ffmpeg or the picture model, and downloads the model. */

import * as vscode from 'vscode';
import type { ModelId, ModelState } from '../../engine/model';
import type { Status } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { inform, showFailure, signalOf, warn, withCancel } from '../notify';
import { pictureModel } from '../on-demand';
import { configuration, readPath } from '../settings';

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

const DOWNLOAD = 'Download';
const NOT_NOW = 'Not Now';
const NEVER = 'Never';

/** The command, and the offer: once a window at most, when there are pictures that the model would serve. */
export function registerModelDownload(collections: EngineClients): vscode.Disposable {
  let asked = false;
  let underWay: Promise<void> | undefined;

  function download(): Promise<void> {
    asked = true;
    underWay ??= downloadAndRestart(collections).finally(() => {
      underWay = undefined;
    });
    return underWay;
  }

  async function offer(): Promise<void> {
    const settings = configuration();
    if (!settings.get('offerModel', true)) return;
    asked = true;
    const { MODEL_IDS, describeDownload } = pictureModel();
    const sources = MODEL_IDS.map((id) => describeDownload(id).source).join('; ');
    const answer = await inform(
      `Captionwalk suggests better keywords with a picture model (${sources}). Download it? Your pictures stay on this computer.`,
      DOWNLOAD,
      NOT_NOW,
      NEVER,
    );
    if (answer === DOWNLOAD) await download();
    if (answer === NEVER) await settings.update('offerModel', false, vscode.ConfigurationTarget.Global);
  }

  return vscode.Disposable.from(
    registerCommand('captionwalk.downloadModel', download),
    collections.onDidChange(({ status }) => {
      if (!asked && status?.model?.state === 'absent') offer().catch(showFailure);
    }),
  );
}

async function downloadAndRestart(collections: EngineClients): Promise<void> {
  const { MODEL_IDS, describeDownload } = pictureModel();
  for (const id of MODEL_IDS) {
    const { title } = describeDownload(id);
    const model = await fetchWithProgress(id, `Getting the ${title}`);
    if (model.state === 'unavailable') warn(model.message);
    if (model.state !== 'ready') return;
    for (const collection of collections.all()) if (collection.status?.model) collection.restart();
    void inform(`The ${title} is ready.`);
  }
}

function fetchWithProgress(id: ModelId, title: string): Thenable<ModelState> {
  return withCancel(title, (report, cancellation) => {
    let shown = 0;
    const progress = (done: number, total: number) => {
      const percent = Math.floor((100 * done) / total);
      if (percent !== shown) report.report({ increment: percent - shown, message: `${percent}%` });
      shown = percent;
    };
    // The editor's `fetch` follows `http.proxy`, the proxy variables, and the system's proxy and certificates.
    return pictureModel().fetchModel(id, {
      modelFolder: readPath('modelFolder'),
      progress,
      signal: signalOf(cancellation),
      fetch,
    });
  });
}
