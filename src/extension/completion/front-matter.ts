import * as vscode from 'vscode';

const FENCE = /^(---|\+\+\+)\s*$/;
/** A field of YAML or TOML, as against an entry of the list under one. */
const FIELD = /^["']?([\w-]+)["']?\s*[:=]/;
const MOST_LINES = 200;

/** A glance that comes at every key, and must start nothing. The engine's parser has the last word. */
export function mayBeInTags(document: vscode.TextDocument, { line }: vscode.Position): boolean {
  if (line === 0 || line > MOST_LINES || !FENCE.test(document.lineAt(0).text)) return false;
  const lines = document.getText(new vscode.Range(1, 0, line + 1, 0)).split(/\r?\n/);
  if (lines.some((text) => FENCE.test(text))) return false;
  const field = lines.map((text) => FIELD.exec(text)?.[1]).findLast(Boolean);
  return /^(tags?|keywords)$/i.test(field ?? '');
}
