/** The engine keeps a dismissed finding away. The editor keeps what it said, so that it can be brought back. */
import type * as vscode from 'vscode';
import type { Finding } from '../../protocol/audit';
import type { Collection } from '../collections';

let memory: vscode.Memento | undefined;
const keyOf = ({ root }: Collection) => `dismissed findings ${root}`;

export function keepDismissalsIn(memento: vscode.Memento): void {
  memory = memento;
}

/** The latest first. */
export const dismissedIn = (collection: Collection) => memory?.get<Finding[]>(keyOf(collection)) ?? [];

export async function dismiss(
  collection: Collection,
  findings: Finding[],
  dismissed: boolean,
): Promise<void> {
  await Promise.all(findings.map((finding) => collection.engine.dismissFinding(finding, dismissed)));
  const ids = new Set(findings.map(({ id }) => id));
  const others = dismissedIn(collection).filter(({ id }) => !ids.has(id));
  // A fix may name thousands of files, and be out of date by the time that the finding comes back.
  const added = dismissed ? findings.map((finding) => ({ ...finding, fix: undefined })) : [];
  await memory?.update(keyOf(collection), [...added, ...others]);
}
