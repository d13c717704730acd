/** The status bar item, and the commands that pause, resume and repeat indexing. */

import * as vscode from 'vscode';
import { clearCache } from '../../engine/standalone';
import type { Status } from '../../protocol/engine';
import { nounOf } from '../../protocol/media';
import { counted, describeSecondPass } from '../../protocol/wording';
import { activeFile } from '../command';
import type { EngineClients } from '../engine-clients';
import { askInDialog, inform } from '../notify';
import { readPath } from '../settings';
import { ffmpegAdvice } from './missing-tools';

export function pause(collections: EngineClients): void {
  for (const collection of collections.all()) collection.tell((engine) => engine.pause());
}

export function resume(collections: EngineClients): void {
  const running = collections.all();
  for (const collection of running) {
    if (collection.status?.phase === 'failed') collection.restart();
    else collection.tell((engine) => engine.resume());
  }
  if (running.length > 0) return;
  const place = activeFile() ?? vscode.workspace.workspaceFolders?.at(0)?.uri;
  if (place) collections.open(place);
  else void inform('Open a folder to index it.');
}

export async function clearAndIndex(collections: EngineClients): Promise<void> {
  const detail =
    'Every folder is indexed again when it is next used. Captions, undo history, rules, dismissals and past searches are kept.';
  if (!(await askInDialog('Clear the cache?', detail, 'Clear Cache'))) return;
  await Promise.all(collections.all().map(({ engine }) => engine.close()));
  try {
    await clearCache(readPath('store'));
  } finally {
    for (const collection of collections.all()) collection.restart();
  }
}

interface Look {
  icon: string;
  text: string;
  tooltip: string;
  command: string;
}

/** With several folders, the item shows the first of these phases that any is in. */
const PHASES_BY_URGENCY: Status['phase'][] = [
  'failed',
  'indexing',
  'scanning',
  'linking',
  'tuning',
  'paused',
  'ready',
];

/** The one status bar item, which exists only while a collection is running. */
export function registerStatusBar(collections: EngineClients): vscode.Disposable {
  let item: vscode.StatusBarItem | undefined;
  const subscription = collections.onDidChange(() => {
    const statuses = collections.all().map(({ status }) => status);
    const phase = PHASES_BY_URGENCY.find((each) =>
      statuses.some((status) => (status?.phase ?? 'scanning') === each),
    );
    if (!phase) return item?.hide();
    const known = statuses.filter((status) => status !== undefined);
    const { icon, text, command, ...look } = withMeanings(
      withFeatures(lookOf(phase, known), known),
      phase,
      known,
    );
    const tooltip = [look.tooltip, ffmpegAdvice(known)].filter(Boolean).join('\n');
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

/** Says which features compare the pictures, unless the preset itself asks for the offline ones. */
function withFeatures(look: Look, statuses: Status[]): Look {
  const running = statuses.filter(({ phase }) => phase !== 'failed' && phase !== 'scanning');
  const lack = running.find(({ model }) => model)?.model;
  if (lack) {
    const why =
      lack.state === 'absent'
        ? 'The picture model is not downloaded. For better suggestions, run Download Models.'
        : lack.message;
    const tooltip = `${look.tooltip}\nIt compares pictures by the offline features. ${why}`;
    return { ...look, text: `${look.text} (offline features)`, tooltip };
  }
  if (!running.some(({ features, media }) => features === 'model' && media.includes('picture'))) return look;
  return { ...look, tooltip: `${look.tooltip}\nIt compares pictures with the picture model.` };
}

/** Nothing waits for the second pass, so it follows the usual text, and a click still opens the panel. */
function withMeanings(look: Look, phase: Status['phase'], statuses: Status[]): Look {
  const passes = statuses.flatMap(({ meanings }) => meanings ?? []);
  const lack = passes.find(({ lack }) => lack)?.lack;
  if (lack) {
    const why = lack.state === 'absent' ? 'For those, run Download Models.' : lack.message;
    const loss = 'Without the word model it has no new words, and no search in plain words.';
    return { ...look, tooltip: `${look.tooltip}\n${loss} ${why}` };
  }
  const pending = passes.filter(({ pending }) => pending);
  if (phase !== 'ready' || pending.length === 0) return look;
  const sum = (field: 'done' | 'total') => pending.reduce((all, pass) => all + pass[field], 0);
  return {
    ...look,
    text: `${look.text} · ${describeSecondPass({ done: sum('done'), total: sum('total') })}`,
    tooltip: `${look.tooltip}\nThe word model is at work in the background, the item in front first. You need not wait for it.`,
  };
}

function lookOf(phase: Status['phase'], statuses: Status[]): Look {
  const sum = (field: 'done' | 'total' | 'items' | 'captioned' | 'terms' | 'borrowed') =>
    statuses.reduce((total, status) => total + status[field], 0);
  const fraction = (part: number, whole: number) =>
    `${part.toLocaleString('en')}/${whole.toLocaleString('en')}`;
  const noun = nounOf([...new Set(statuses.flatMap(({ media }) => media))]);
  const progress = fraction(sum('done'), sum('total'));
  const busy = (text: string, doing: string): Look => ({
    icon: 'sync~spin',
    text,
    tooltip: `Captionwalk is ${doing}. Click to pause.`,
    command: 'captionwalk.pause',
  });
  const borrowed =
    sum('borrowed') > 0 ? `, and learns from ${counted(sum('borrowed'), noun)} in other folders` : '';
  switch (phase) {
    case 'scanning': {
      const crash = statuses.find(({ message }) => message)?.message;
      return crash
        ? busy('Starting again', `starting again. ${crash.replace(/\.$/, '')}`)
        : busy('Finding files', 'looking for files and their captions');
    }
    case 'indexing':
      return busy(`Indexing ${noun}s ${progress}`, `indexing ${noun}s (${progress})`);
    case 'linking':
      return busy(`Linking ${noun}s`, `linking similar ${noun}s`);
    case 'tuning':
      return busy('Tuning suggestions', 'tuning its suggestions to your captions');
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
        tooltip: `Captionwalk knows ${counted(sum('items'), noun)} and ${counted(sum('terms'), 'term')}${borrowed}. Click to open the panel.`,
        command: 'captionwalk.panel.focus',
      };
  }
}
