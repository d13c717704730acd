import * as vscode from 'vscode';
import type { Status } from '../protocol/engine';
import type { Collections } from './collections';
import { counted } from './wording';

interface Look {
  icon: string;
  text: string;
  tooltip: string;
  command: string;
}

/** With several folders, the item shows the first of these phases that any is in. */
const PHASES_BY_URGENCY: Status['phase'][] = ['failed', 'indexing', 'scanning', 'linking', 'paused', 'ready'];

/** The one status bar item, which exists only while a collection is running. */
export function registerStatusBar(collections: Collections): vscode.Disposable {
  let item: vscode.StatusBarItem | undefined;
  const subscription = collections.onDidChange(() => {
    const statuses = collections.all().map(({ status }) => status);
    const phase = PHASES_BY_URGENCY.find((each) =>
      statuses.some((status) => (status?.phase ?? 'scanning') === each),
    );
    if (!phase) return item?.hide();
    const { icon, text, tooltip, command } = lookOf(
      phase,
      statuses.filter((status) => status !== undefined),
    );
    item ??= vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 0);
    item.name = 'Captionwalk';
    item.text = `$(${icon}) ${text}`;
    item.tooltip = tooltip;
    item.command = command;
    item.accessibilityInformation = { label: tooltip, role: 'button' };
    item.backgroundColor =
      phase === 'failed' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    item.show();
  });
  return vscode.Disposable.from(subscription, { dispose: () => item?.dispose() });
}

function lookOf(phase: Status['phase'], statuses: Status[]): Look {
  const sum = (field: 'done' | 'total' | 'items' | 'captioned' | 'terms') =>
    statuses.reduce((total, status) => total + status[field], 0);
  const fraction = (part: number, whole: number) =>
    `${part.toLocaleString('en')}/${whole.toLocaleString('en')}`;
  const progress = fraction(sum('done'), sum('total'));
  const busy = (text: string, doing: string): Look => ({
    icon: 'sync~spin',
    text,
    tooltip: `Captionwalk is ${doing}. Click to pause.`,
    command: 'captionwalk.pause',
  });
  switch (phase) {
    case 'scanning':
      return busy('Finding pictures', 'looking for pictures and captions');
    case 'indexing':
      return busy(`Indexing pictures ${progress}`, `indexing pictures (${progress})`);
    case 'linking':
      return busy('Linking pictures', 'linking similar pictures');
    case 'paused':
      return {
        icon: 'debug-pause',
        text: sum('total') > 0 ? `Indexing paused ${progress}` : 'Indexing paused',
        tooltip: 'Captionwalk is paused, and suggests from what it has seen so far. Click to resume.',
        command: 'captionwalk.resume',
      };
    case 'failed':
      return {
        icon: 'error',
        text: 'Captionwalk stopped',
        tooltip: `Captionwalk stopped: ${statuses.find((status) => status.phase === phase)?.message}\nClick to try again.`,
        command: 'captionwalk.resume',
      };
    case 'ready':
      return {
        icon: 'tag',
        text: `${fraction(sum('captioned'), sum('items'))} captioned`,
        tooltip: `Captionwalk knows ${counted(sum('items'), 'picture')} and ${counted(sum('terms'), 'term')}. Click to open the panel.`,
        command: 'captionwalk.panel.focus',
      };
  }
}
