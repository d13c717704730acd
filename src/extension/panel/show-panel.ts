import * as vscode from 'vscode';

export const PANEL_ID = 'captionwalk.panel';

const PREVIEWED = /\.(jpe?g|jpe|png|webp|gif|avif|bmp|mp3|wav|ogg|oga|mp4|webm|md|markdown|mdx|txt)$/i;

/** The editor takes other media, such as HEIC, RAW, FLAC and MOV, for binary files. The panel draws them. */
export const hasPreview = ({ path }: vscode.Uri) => PREVIEWED.test(path);

export async function showPanel(): Promise<void> {
  await vscode.commands.executeCommand(`${PANEL_ID}.focus`, { preserveFocus: true });
}
