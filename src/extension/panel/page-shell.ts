import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads `dist/<page>.js` and its styles into a webview that can load nothing else but `data:` pictures and sounds. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, page: string): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const asset = (extension: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, `${page}.${extension}`));
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    'img-src data:',
    'media-src data:',
    `font-src ${webview.cspSource}`,
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ].join('; ');

  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Captionwalk</title>
    <link rel="stylesheet" href="${asset('css')}">
  </head>
  <body>
    <script nonce="${nonce}" src="${asset('js')}" defer></script>
  </body>
</html>`;
}
