import type { FeatureKind, Status } from '../protocol/engine';
import { type FolderOptions, folderCommand } from './options';
import { printLines, printRows } from './output';
import { printable } from './printable';
import { withEngine } from './with-engine';

const WHY_CHOSEN: Record<FeatureKind, string> = {
  model: 'The picture model describes the pictures: the best features to be had.',
  offline: 'The offline features describe the pictures, as the preset asks.',
  paper: "The paper's region features describe the pictures, as the preset asks.",
};

export const indexCommand = folderCommand(
  'index',
  'look at new and changed pictures, and sum the folder up',
  ['captionwalk index photos', 'captionwalk index photos --exclude "drafts/**" --json'],
).action((folder: string, options: FolderOptions) =>
  withEngine(folder, options, async (engine, settled) => {
    const status = await settled();
    const { items, captioned, terms, features } = status;
    const problems = (await engine.problems()).map(({ file, path, message }) => ({ file, message, path }));
    await printRows([{ items, captioned, terms, features, problems }], options, [
      { heading: 'Items', cell: (row) => row.items, align: 'right' },
      { heading: 'Captioned', cell: (row) => row.captioned, align: 'right' },
      { heading: 'Terms', cell: (row) => row.terms, align: 'right' },
      { heading: 'Problems', cell: (row) => row.problems.length, align: 'right' },
      { heading: 'Features', cell: (row) => row.features },
    ]);
    if (!options.json) await printLines(['', printable(whyTheseFeatures(status))]);
  }),
);

function whyTheseFeatures({ features, model }: Status): string {
  if (!model) return WHY_CHOSEN[features];
  const reason = model.state === 'absent' ? 'is not downloaded.' : `is not to be had. ${model.message}`;
  return `The offline features describe the pictures, because the picture model ${reason}`;
}
