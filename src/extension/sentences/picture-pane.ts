import { posix } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../protocol/wording';
import type { EngineClient } from '../engine-clients';

const SIDE_PIXELS = 1024;
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/** The input drops over the top of the window, so the picture keeps to the bottom. */
const STYLE = `
  body { display: grid; place-content: end center; justify-items: center; height: 100vh; }
  img { max-width: 100%; max-height: 62vh; background: white; }
  p { overflow-wrap: anywhere; }`;

const asText = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The picture being described. The editor's own preview would take the keyboard, and shows no RAW or HEIC. */
export class PicturePane implements vscode.Disposable {
  private readonly tab = vscode.window.createWebviewPanel(
    'captionwalk.picture',
    'Picture',
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { localResourceRoots: [] },
  );
  private closed = false;

  constructor(private readonly collection: EngineClient) {
    this.tab.onDidDispose(() => {
      this.closed = true;
    });
  }

  /** `file` is absent for a picture that is no item. */
  async show(name: string, file: string | undefined): Promise<void> {
    const picture = await this.pictureOf(name, file);
    if (this.closed) return;
    this.tab.title = posix.basename(name);
    this.tab.webview.html = `<!DOCTYPE html>
<html lang="en">
  <head><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style></head>
  <body>${picture}<p>${asText(name)}</p></body>
</html>`;
  }

  dispose(): void {
    this.tab.dispose();
  }

  private async pictureOf(name: string, file: string | undefined): Promise<string> {
    if (file === undefined) return '<p>This picture is remote, missing or excluded, so it is not shown.</p>';
    return this.collection.engine.thumbnail(file, SIDE_PIXELS).then(
      (url) => `<img src="${url}" alt="${asText(name)}">`,
      (error) => `<p>${asText(messageOf(error))}</p>`,
    );
  }
}
