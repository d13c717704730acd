import type { Lesson } from '../../protocol/guidance';
import { nounOf } from '../../protocol/media';
import { withEngine } from '../collection';
import { type FolderOptions, folderCommand, positiveInteger } from '../options';
import { printRows } from '../output';
import { tellWhyEmpty } from '../selection';

export const nextCommand = folderCommand('next', 'list the items most worth captioning next', [
  'captionwalk next photos',
  'captionwalk next photos --top 60 --json',
])
  .option('--top <n>', 'how many items', positiveInteger, 10)
  .action((folder: string, options: FolderOptions & { top: number }) =>
    withEngine(folder, options, async (engine, settled) => {
      const noun = nounOf((await settled()).media);
      const lessons = await engine.next(options.top);
      const names = new Map(
        lessons.map(({ file, names = [] }) => [file, names.map(({ term }) => term).join(', ')]),
      );
      const groups = lessons.map(({ file, group }) => ({ file, group }));
      await printRows(groups, options, [
        { heading: 'Look-alikes', cell: ({ group }) => group.length - 1, align: 'right' },
        { heading: 'File', cell: ({ file }) => file },
        ...([...names.values()].some(Boolean)
          ? [{ heading: 'Proposed keywords', cell: ({ file }: Lesson) => names.get(file) ?? '' }]
          : []),
      ]);
      if (groups.length === 0) await tellWhyEmpty(engine, options, `Every readable ${noun} has a caption.`);
    }),
  );
