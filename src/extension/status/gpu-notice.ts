import type * as vscode from 'vscode';
import type { EngineClients } from '../engine-clients';
import { warn } from '../notify';

/** Says why the graphics card is not used: once a window for a trial's refusal, and once for a failure. */
export function registerGpuNotice(collections: EngineClients): vscode.Disposable {
  const told = new Set<boolean>();
  return collections.onDidChange(({ status }) => {
    const { messages = [], failed = false } = status?.gpu ?? {};
    if (messages.length === 0 || told.has(failed)) return;
    told.add(failed);
    warn(`Captionwalk: ${messages.join(' ')}`);
  });
}
