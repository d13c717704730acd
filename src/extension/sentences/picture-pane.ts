/** The picture that is shown beside the prompts, with the whole of a text that their single lines cut off. */

import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../protocol/wording';
import type { EngineClient } from '../engine-clients';

const SIDE_PIXELS = 1024;
/** About as many characters as a prompt shows in a line. */
const ONE_LINE = 80;
/** The prompt drops over the top of the window, so the picture keeps to the bottom. */
const STYLE = `
  body { display: flex; flex-direction: column; justify-content: end; align-items: center; }
  body { box-sizing: border-box; height: 100vh; padding-top: 25vh; }
  img { min-height: 0; max-width: 100%; object-fit: contain; background: white; }
  p { flex: none; margin: 0.5em 0; overflow-wrap: anywhere; }
  #name { color: var(--vscode-descriptionForeground); }
  #text { max-width: 75ch; max-height: 45vh; margin: 0 0 1em; overflow-y: auto; }
  #text { font-size: 1.1em; line-height: 1.45; white-space: pre-wrap; }`;
const SCRIPT = `addEventListener('message', ({ data }) => {
  document.getElementById('text').textContent = data.text;
});`;

const asText = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The editor's own preview would take the keyboard, and shows no RAW or HEIC. */
export class PicturePane implements vscode.Disposable {
  private tab?: vscode.WebviewPanel;
  private closed = false;
  private waiting?: { name: string; file: string };
  private text = '';

  constructor(private readonly collection: EngineClient) {}

  /** `file` is absent for a picture that is no item. */
  async show(name: string, file: string | undefined): Promise<void> {
    if (this.closed) return;
    this.waiting = undefined;
    this.tab ??= this.open();
    const picture = await this.pictureOf(name, file);
    if (this.closed) return;
    const nonce = randomUUID();
    const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'`;
    this.tab.title = posix.basename(name);
    this.tab.webview.html = `<!DOCTYPE html>
<html lang="en">
  <head><meta http-equiv="Content-Security-Policy" content="${policy}"><style>${STYLE}</style></head>
  <body>
    ${picture}<p id="name">${asText(name)}</p><p id="text" dir="auto">${asText(this.text)}</p>
    <script nonce="${nonce}">${SCRIPT}</script>
  </body>
</html>`;
  }

  /** For a picture that is in view already. The pane then opens only for a text that needs it. */
  showIfNeeded(name: string, file: string): void {
    this.waiting = { name, file };
  }

  showText(text: string): void {
    if (this.closed || text === this.text) return;
    this.text = text;
    void this.tab?.webview.postMessage({ text });
    if (this.waiting && text.length > ONE_LINE) void this.show(this.waiting.name, this.waiting.file);
  }

  dispose(): void {
    this.closed = true;
    this.tab?.dispose();
  }

  private open(): vscode.WebviewPanel {
    const tab = vscode.window.createWebviewPanel(
      'captionwalk.picture',
      'Picture',
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [] },
    );
    tab.onDidDispose(() => {
      this.closed = true;
    });
    return tab;
  }

  private async pictureOf(name: string, file: string | undefined): Promise<string> {
    if (file === undefined) return '<p>This picture is remote, missing or excluded, so it is not shown.</p>';
    return this.collection.engine.thumbnail(file, SIDE_PIXELS).then(
      (url) => `<img src="${url}" alt="${asText(name)}">`,
      (error) => `<p>${asText(messageOf(error))}</p>`,
    );
  }
}
