import * as vscode from 'vscode';
import type { PanelAction, PanelHost, PanelPage } from '../../protocol/panel';
import { registerCommand } from '../command';
import { onDidStep } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { connectPage, loadPage, pageHost } from '../pages';
import { OPEN_FFMPEG_SETTING } from '../status/missing-ffmpeg';
import { ActiveItemTracker } from './active-item';
import { isCaption } from './caption-document';
import { PANEL_ID } from './show-panel';

const commands: Record<PanelAction, [command: string, ...args: unknown[]]> = {
  openFolder: ['vscode.openFolder'],
  openSettings: ['workbench.action.openSettings', 'captionwalk'],
  ffmpegSetting: OPEN_FFMPEG_SETTING,
  pause: ['captionwalk.pause'],
  resume: ['captionwalk.resume'],
  learnFromFolder: ['captionwalk.learnFromFolder'],
  downloadModel: ['captionwalk.downloadModel'],
};

/** Registers the side panel and its command. Nothing starts until the view is shown. */
export function registerPanel(context: vscode.ExtensionContext, collections: EngineClients): void {
  /** Set from the page's handshake until its view is disposed. */
  let browse: PanelPage['browse'] | undefined;
  let waiting: { keyword?: string } | undefined;

  function resolveWebviewView(view: vscode.WebviewView): void {
    let follower: ActiveItemTracker | undefined;
    let shownFolder: string | undefined;
    const page = connectPage<PanelPage, PanelHost>(view.webview, {
      ...pageHost(collections),
      // Comes again whenever the page reloads, as it does when the view is dragged elsewhere.
      async ready() {
        follower ??= new ActiveItemTracker(view, collections, (state) => {
          shownFolder = state.collection?.folder;
          page.show.asEvent(state);
        });
        browse = page.browse.asEvent;
        if (waiting) browse(waiting.keyword);
        waiting = undefined;
        await follower.follow();
      },
      async run(action) {
        await vscode.commands.executeCommand(...commands[action]);
      },
    });
    const steps = onDidStep(({ collection, step }) => {
      if (collection.root.toString() === shownFolder) page.stepped.asEvent(step);
    });
    view.onDidDispose(() => {
      steps.dispose();
      browse = undefined;
      follower?.dispose();
      page.$close();
    });
    loadPage(view.webview, context.extensionUri, 'panel');
  }

  /** A menu passes its file; the evaluation report passes its folder and a term. */
  async function similarTerms(_place: unknown, term: unknown): Promise<void> {
    const keyword = typeof term === 'string' ? term : await keywordAtCursor(collections);
    await vscode.commands.executeCommand(`${PANEL_ID}.focus`);
    if (browse) browse(keyword);
    else waiting = { keyword };
  }

  context.subscriptions.push(
    vscode.window.registerWebviewViewProvider(
      PANEL_ID,
      { resolveWebviewView },
      // People switch to the Explorer for every next picture: the trail of terms must outlast that.
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
    registerCommand('captionwalk.similarTerms', similarTerms),
  );
}

async function keywordAtCursor(collections: EngineClients): Promise<string | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !(await isCaption(editor.document.uri))) return undefined;
  const { document, selection } = editor;
  const collection = collections.open(document.uri);
  const text = document.getText();
  const offset = document.offsetAt(selection.active);
  const span = await collection.engine.keywordAt(collection.pathOf(document.uri), text, offset);
  return (span && text.slice(span.start, span.end).trim()) || undefined;
}
