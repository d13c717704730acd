import * as vscode from 'vscode';

export const PANEL_ID = 'captionwalk.panel';

const PREVIEWED = /\.(jpe?g|jpe|png|webp|gif|avif|bmp)$/i;

/** The editor takes the other pictures, such as HEIC, TIFF and RAW, for binary files. The panel draws them. */
export const hasPreview = ({ path }: vscode.Uri) => PREVIEWED.test(path);

export async function showPanel(): Promise<void> {
  await vscode.commands.executeCommand(`${PANEL_ID}.focus`, { preserveFocus: true });
}
