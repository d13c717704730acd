/** The user's consent to a caption server on another computer, and its key. Both are kept for its origin. */
import * as vscode from 'vscode';
import { parseAddress } from '../../engine/caption-server/address';
import type { ServerGuard } from '../../protocol/engine';
import { registerCommand } from '../command';
import { askInDialog, inform, showFailure } from '../notify';
import { readCaptionServer } from '../settings';

const SEND = 'Send Pictures';
const SET_KEY = 'Set Key';

const consentName = (origin: string) => `caption server consent ${origin}`;
const keyName = (origin: string) => `caption server key ${origin}`;

/** Every engine asks this before each request, whichever command or page the call came from. */
export class ServerAccess implements ServerGuard {
  /** Calls that come while the dialog is open share its answer. */
  private readonly questions = new Map<string, Promise<void>>();

  constructor(private readonly stores: Pick<vscode.ExtensionContext, 'globalState' | 'secrets'>) {}

  readonly admitServer = async (origin: string) => {
    if (!parseAddress(origin).isLoopback && !this.stores.globalState.get(consentName(origin))) {
      const question = this.questions.get(origin) ?? this.ask(origin);
      this.questions.set(origin, question);
      await question.finally(() => this.questions.delete(origin));
    }
    return { key: await this.stores.secrets.get(keyName(origin)) };
  };

  readonly serverWantsKey = (origin: string): void => {
    inform(`Set a key for the caption server at ${parseAddress(origin).host}?`, SET_KEY)
      .then((chosen) => (chosen ? this.setKey(origin) : undefined))
      .catch(showFailure);
  };

  registerCommands(): vscode.Disposable {
    return vscode.Disposable.from(
      registerCommand('captionwalk.setServerKey', () => this.setKey(namedOrigin())),
      registerCommand('captionwalk.forgetServer', () => this.forget(namedOrigin())),
    );
  }

  private async ask(origin: string): Promise<void> {
    const { host } = parseAddress(origin);
    const detail = [
      'The caption server is on another computer. To write a caption, Captionwalk sends it the picture, its keywords, captions of similar items, and the text around a figure.',
      origin.startsWith('http:') ? 'The connection is not encrypted.' : '',
      'You will not be asked again for this server.',
    ];
    if (!(await askInDialog(`Send pictures to ${host}?`, detail.filter(Boolean).join(' '), SEND)))
      throw new Error(
        `Nothing was sent to ${host}. To write on this computer, clear the setting captionwalk.captionServer.`,
      );
    await this.stores.globalState.update(consentName(origin), true);
  }

  private async setKey(origin: string): Promise<void> {
    const { host } = parseAddress(origin);
    const typed = await vscode.window.showInputBox({
      title: `Key for ${host}`,
      prompt: "It is kept in the editor's secret storage. Leave it empty to remove the key.",
      password: true,
      ignoreFocusOut: true,
    });
    if (typed === undefined) return;
    const key = typed.trim().replace(/^Bearer\s+/i, '');
    const { secrets } = this.stores;
    await (key ? secrets.store(keyName(origin), key) : secrets.delete(keyName(origin)));
    void inform(`${key ? 'Saved' : 'Removed'} the key for ${host}.`);
  }

  private async forget(origin: string): Promise<void> {
    await this.stores.secrets.delete(keyName(origin));
    await this.stores.globalState.update(consentName(origin), undefined);
    void inform(`Forgot the key for ${parseAddress(origin).host}, and any consent to send pictures there.`);
  }
}

function namedOrigin(): string {
  const server = readCaptionServer();
  if (!server) throw new Error('Name a server in the setting captionwalk.captionServer first.');
  return parseAddress(server.url).origin;
}
