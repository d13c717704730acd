import * as vscode from 'vscode';
import type { ModelId, ModelState } from '../../engine/model';
import { registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { inform, showFailure, warn } from '../notify';
import { pictureModel } from '../on-demand';
import { readPath } from '../settings';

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
    const settings = vscode.workspace.getConfiguration('captionwalk');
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
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (report, cancellation) => {
    const cancel = new AbortController();
    cancellation.onCancellationRequested(() => cancel.abort());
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
      signal: cancel.signal,
      fetch,
    });
  });
}
