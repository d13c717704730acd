/** Asks before models are downloaded, and downloads them. */

import * as vscode from 'vscode';
import type { ModelId, ModelState } from '../../engine/model';
import { listed } from '../../protocol/wording';
import { registerCommand } from '../command';
import type { EngineClient, EngineClients } from '../engine-clients';
import { askInDialog, inform, NOT_NOW, showFailure, signalOf, warn, whileBusy, withCancel } from '../notify';
import { pictureModel } from '../on-demand';
import { configuration, readCaptionServer, readPath } from '../settings';

interface ModelRequest {
  /** They are fetched in this order. */
  ids: ModelId[];
  /** A sentence that says what the user gains from the models that are absent. */
  purpose(absent: ModelId[]): string;
  /** The question's other buttons, with what each does. */
  alternatives?(absent: ModelId[]): Record<string, () => unknown>;
  onReady?(id: ModelId): void;
  /** For a command that waits for the answer, and says itself why a model cannot run. A notification slips out of sight. */
  inDialog?: boolean;
  /** With `false`, only what is on this computer already is prepared. */
  mayAsk?: boolean;
}

/** Asks one question for those of the models that are absent, and fetches them. Resolves to whether all are ready. */
async function obtainModels(request: ModelRequest): Promise<boolean> {
  const { ids, purpose, alternatives, onReady, inDialog, mayAsk = true } = request;
  const { describeDownload, findModel } = pictureModel();
  const absent: ModelId[] = [];
  let canRun = true;
  for (const id of ids) {
    const found = await whileBusy('Looking for models', () =>
      findModel(id, { modelFolder: readPath('modelFolder') }),
    );
    if (found.state === 'absent') absent.push(id);
    else if (found.state === 'ready') onReady?.(id);
    else if (!inDialog) warn(found.message);
    canRun &&= found.state !== 'unavailable';
  }
  const unasked = absent.filter((id) => !underWay.has(id));
  if (unasked.length > 0) {
    if (!mayAsk) return false;
    const models = unasked.map(describeDownload).map(({ title, source }) => `the ${title} (${source})`);
    const others = alternatives?.(unasked) ?? {};
    const promise = readCaptionServer() ? '' : ' Your pictures stay on this computer.';
    const question = `Download ${listed(models)}?${promise}`;
    const actions = ['Download', ...Object.keys(others)];
    const answer = await (inDialog
      ? askInDialog(purpose(unasked), question, ...actions)
      : inform(`${purpose(unasked)} ${question}`, ...actions));
    if (answer !== 'Download') {
      if (answer) await others[answer]();
      return false;
    }
  }
  return (await fetchModels(absent, onReady)) && canRun;
}

const underWay = new Map<ModelId, Thenable<ModelState>>();

async function fetchModels(ids: ModelId[], onReady: ModelRequest['onReady']): Promise<boolean> {
  for (const id of ids) {
    const { title } = pictureModel().describeDownload(id);
    const fetching = underWay.get(id) ?? fetchWithProgress(id, `Getting the ${title}`);
    underWay.set(id, fetching);
    const model = await Promise.resolve(fetching).finally(() => underWay.delete(id));
    if (model.state === 'unavailable') warn(model.message);
    if (model.state === 'absent')
      void inform(`The download of the ${title} was cancelled. The next one goes on from where it stopped.`);
    if (model.state !== 'ready') return false;
    onReady?.(id);
    void inform(`The ${title} is ready.`);
  }
  return true;
}

function fetchWithProgress(id: ModelId, title: string): Thenable<ModelState> {
  return withCancel(title, (report, cancellation) => {
    let shown = 0;
    const progress = (done: number, total: number) => {
      const percent = Math.floor((100 * done) / total);
      const megabytes = Math.round(total / 1e6).toLocaleString('en');
      const message = percent < 100 ? `${percent}% of ${megabytes} MB` : 'preparing it for this computer';
      if (percent !== shown) report.report({ increment: percent - shown, message });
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

const SMALL: ModelId = 'dinov2-small';
const LARGE: ModelId = 'siglip2-base';
const WRITER: ModelId = 'smolvlm-500m';

const usesLarge = (folder?: vscode.Uri) => configuration(folder).get('preset') === 'default';

/** The models that the running folders would use under their presets, and may lack. */
function wantedBy(collections: EngineClients): ModelId[] {
  const running = collections.all();
  const lacksSmall = running.some(({ status }) => status?.model);
  // The engine looks for the large model later than for the small one, and one question is to cover both.
  const mayLackLarge = running.some(
    ({ root, status }) => status?.meanings?.lack || (status?.model && usesLarge(root)),
  );
  return [...(lacksSmall ? [SMALL] : []), ...(mayLackLarge ? [LARGE] : [])];
}

const purpose = (absent: ModelId[]) =>
  absent.includes(LARGE)
    ? 'Captionwalk can find keywords with no captions, and search in plain words.'
    : 'Captionwalk suggests better keywords with a model.';

const stopOffering = () => configuration().update('offerModel', false, vscode.ConfigurationTarget.Global);

// Whoever names a model folder may have no network.
const mayOffer = () => !readPath('modelFolder') && configuration().get('offerModel', true);

const WRITER_REQUEST: ModelRequest = {
  ids: [WRITER],
  purpose: () => 'Captionwalk can write English sentences that say what a picture shows.',
};
let isWriterPutOff = false;
let obtainingWriter: Promise<boolean> | undefined;

/**
 * Call this when the user asks for a sentence, and then go on in any case. It offers the writing model if the folder
 * has a use for it, until the user declines. Resolves to whether nothing is lacking.
 */
export async function obtainWriter(collection: EngineClient): Promise<boolean> {
  // This call waits for the scan, before which nobody knows whether there are pictures.
  if ((collection.status?.phase ?? 'scanning') === 'scanning') await collection.engine.lookForModel();
  if (!(await collection.engine.status()).writer) return true;
  obtainingWriter ??= obtainModels({
    ...WRITER_REQUEST,
    inDialog: true,
    mayAsk: mayOffer() && !isWriterPutOff,
    alternatives: () => ({ Never: stopOffering, [NOT_NOW]: () => (isWriterPutOff = true) }),
  }).finally(() => {
    obtainingWriter = undefined;
  });
  const isReady = await obtainingWriter;
  if (isReady) await collection.engine.lookForModel();
  return isReady;
}

/** The command, and the offer: once a window at most, when there are pictures that a model would serve. */
export function registerModelDownload(collections: EngineClients): vscode.Disposable {
  let asked = false;

  function onReady(id: ModelId): void {
    for (const collection of collections.all()) {
      if (id === SMALL && collection.status?.model) collection.restart();
      if (id !== SMALL) collection.tell((engine) => engine.lookForModel());
    }
  }

  async function fetchSmallOnly(): Promise<void> {
    if (await fetchModels([SMALL], onReady)) await stopOffering();
  }

  function ask(ids: ModelId[], refusals: Record<string, () => unknown>): Promise<boolean> {
    asked = true;
    const alternatives = (absent: ModelId[]) => ({
      ...(absent.length > 1 ? { 'Picture Model Only': fetchSmallOnly } : { [NOT_NOW]: () => {} }),
      ...refusals,
    });
    return obtainModels({ ids, purpose, alternatives, onReady });
  }

  async function download(): Promise<void> {
    const wanted = wantedBy(collections);
    const ofPreset = usesLarge() ? [SMALL, LARGE] : [SMALL];
    const isReady = await ask(wanted.length > 0 ? wanted : ofPreset, {});
    if (!isReady) return;
    const running = collections.all();
    if (running.length > 0 ? running.some(({ status }) => status?.writer) : usesLarge()) {
      const alternatives = () => ({ [NOT_NOW]: () => {} });
      if (!(await obtainModels({ ...WRITER_REQUEST, alternatives, onReady }))) return;
    }
    if (wanted.length === 0) void inform('The models are on this computer.');
  }

  return vscode.Disposable.from(
    registerCommand('captionwalk.downloadModel', download),
    collections.onDidChange(({ status }) => {
      const isAbsent = (status?.model ?? status?.meanings?.lack)?.state === 'absent';
      if (!asked && isAbsent && mayOffer())
        ask(wantedBy(collections), { Never: stopOffering }).catch(showFailure);
    }),
  );
}
