/** The engine keeps a dismissed finding away. The editor keeps what it said, so that it can be brought back. */
import type * as vscode from 'vscode';
import type { Finding } from '../../protocol/audit';
import { queueChange } from '../editing/undo';
import type { EngineClient } from '../engine-clients';

let memory: vscode.Memento | undefined;
const keyOf = ({ root }: EngineClient) => `dismissed findings ${root}`;

export function keepDismissalsIn(memento: vscode.Memento): void {
  memory = memento;
}

/** Findings that were brought back stay on this list, since an undo may dismiss them again. */
const everDismissedIn = (collection: EngineClient) => memory?.get<Finding[]>(keyOf(collection)) ?? [];

/** The findings that are dismissed now, the latest first. */
export async function dismissedIn(collection: EngineClient): Promise<Finding[]> {
  const findings = everDismissedIn(collection);
  const areDismissed = await collection.engine.areDismissed(findings);
  return findings.filter((_, index) => areDismissed[index]);
}

/** Resolves to the entry in the history. */
export function dismiss(
  collection: EngineClient,
  findings: Finding[],
  dismissed: boolean,
): Promise<string | undefined> {
  return queueChange(async () => {
    const { batch } = await collection.engine.dismissFindings(findings, dismissed);
    const ids = new Set(findings.map(({ id }) => id));
    const others = everDismissedIn(collection).filter(({ id }) => !ids.has(id));
    // A fix may name thousands of files, and be out of date by the time that the finding comes back.
    const withoutFixes = findings.map((finding) => ({ ...finding, fix: undefined }));
    await memory?.update(keyOf(collection), [...withoutFixes, ...others]);
    return batch;
  });
}
