import { resolve } from 'node:path';
import { nameIn } from '../../engine/standalone';
import type { Engine } from '../../protocol/engine';
import { withCaptions } from '../collection';
import { existingFolder, type FolderOptions, folderCommand, pattern } from '../options';
import { printRows, tell } from '../output';

interface RuleChanges {
  addNever?: string[];
  removeNever?: string[];
  addSource?: string[];
  removeSource?: string[];
  separate?: boolean;
  followLinks?: boolean;
  starterWords?: boolean;
}

export const rulesCommand = folderCommand('rules', 'show or change what is stored about a folder', [
  'captionwalk rules photos',
  'captionwalk rules photos --add-never "* hair" --add-source last-month',
  'captionwalk rules photos/portraits --separate',
])
  .option('--add-never <pattern...>', 'stop suggesting matching terms')
  .option('--remove-never <pattern...>', 'take patterns off that list')
  .option('--add-source <dir...>', 'learn from captioned folders from now on')
  .option('--remove-source <dir...>', 'stop learning from them')
  .option('--separate', 'make the folder a collection of its own')
  .option('--no-separate', 'join it to the folder around it again')
  .option('--follow-links', 'follow caption files that link outside the folder')
  .option('--no-follow-links', 'stop following such links')
  .option('--starter-words', 'suggest starter words, which no caption has yet')
  .option('--no-starter-words', 'suggest only words from captions and word lists')
  .action((folder: string, options: FolderOptions & RuleChanges) => {
    if (options.never || options.learnFrom) {
      throw new Error('--never and --learn-from last one run. Store them with --add-never and --add-source.');
    }
    return withCaptions(folder, options, async (engine) => {
      await change(engine, options);
      const rows = (await engine.rules()).map(({ directory, never, separate, learnFrom, ...rare }) => ({
        directory: directory || '.',
        never,
        separate,
        learnFrom,
        ...(rare.followLinks && { followLinks: true }),
        ...(rare.starterWords === false && { starterWords: false }),
      }));
      await printRows(rows, options, [
        { heading: 'Directory', cell: (row) => row.directory },
        { heading: 'Separate', cell: (row) => (row.separate ? 'yes' : 'no') },
        { heading: 'Never suggested', cell: (row) => row.never.join(', ') },
        { heading: 'Learns from', cell: (row) => row.learnFrom.join(', ') },
        ...(rows.some((row) => row.followLinks)
          ? [{ heading: 'Follows links', cell: (row: (typeof rows)[0]) => (row.followLinks ? 'yes' : 'no') }]
          : []),
        ...(rows.some((row) => row.starterWords === false)
          ? [
              {
                heading: 'Starter words',
                cell: (row: (typeof rows)[0]) => (row.starterWords === false ? 'no' : 'yes'),
              },
            ]
          : []),
      ]);
      if (rows.length === 0) tell('No rules are stored for this folder.');
    });
  });

async function change(engine: Engine, changes: RuleChanges): Promise<void> {
  const { addNever, removeNever, addSource, removeSource, separate, followLinks, starterWords } = changes;
  if (
    (addNever ?? removeNever ?? addSource ?? removeSource ?? separate ?? followLinks ?? starterWords) ===
    undefined
  )
    return;
  const stored = (await engine.rules()).find(({ directory }) => directory === '');
  // The editor spells a Windows drive in lower case.
  const asStored = (path: string) => stored?.learnFrom.find((other) => nameIn(other, path) === '') ?? path;
  await engine.setRules('', {
    never: edited(stored?.never, addNever?.map(pattern), removeNever?.map(pattern)),
    learnFrom: edited(
      stored?.learnFrom,
      addSource?.map(existingFolder).map(asStored),
      removeSource?.map((typed) => asStored(resolve(typed))),
    ),
    separate: separate ?? stored?.separate ?? false,
    followLinks,
    starterWords,
  });
}

function edited(list: string[] = [], added: string[] = [], removed: string[] = []): string[] {
  const unknown = removed.find((entry) => !list.includes(entry));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not among this folder's own rules.`);
  return [...new Set([...list.filter((entry) => !removed.includes(entry)), ...added])];
}
