import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { newXmp } from '../../../src/captions/xmp';
import { edit, flat, sidecar, tags } from './sidecars';

const withExifTool = test.skipIf(spawnSync('exiftool', ['-ver']).status !== 0);
const tagsOf = (input) =>
  JSON.parse(
    execFileSync('exiftool', ['-json', '-struct', '-XMP:all', '-Warning', '-'], { input }).toString(),
  )[0];

withExifTool('ExifTool reads our edit, with all other fields intact', () => {
  const text = sidecar(flat('fox', 'owl') + tags('fox', 'owl'));
  expect(tagsOf(edit(text, { remove: ['owl'], add: ['Work|R&D <雪>'] }).text)).toEqual({
    ...tagsOf(text),
    Look: { Name: 'Vivid 🦊' },
    Subject: ['fox', 'R&D <雪>'],
    HierarchicalSubject: ['fox', 'Work|R&D <雪>'],
    TagsList: ['fox', 'Work/R&D <雪>'],
  });
});

withExifTool('ExifTool reads a new sidecar', () => {
  expect(
    tagsOf(newXmp({ keywords: ['fox', 'owl'], paths: [undefined, 'Birds|owl'], sentences: ['A fox.'] })),
  ).toEqual({
    SourceFile: '-',
    Subject: ['fox', 'owl'],
    HierarchicalSubject: ['fox', 'Birds|owl'],
    Description: 'A fox.',
  });
});
