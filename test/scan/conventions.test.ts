import { expect, it } from 'vitest';
import { Catalogue } from '../../src/scan/catalogue';
import { workspace } from '../fixtures/workspace';

it('follows the habit of a directory as its captions come and go', () => {
  const stems = Array.from({ length: 40 }, (_, number) => String(10 + number));
  const sidecars = stems.map((stem, place) => (place < 25 ? `${stem}.txt` : `${stem}.tags`));
  const files = ['new.png', ...stems.map((stem) => `${stem}.png`), ...sidecars];
  const space = workspace(Object.fromEntries(files.map((file) => [file, 'fox'])));
  const catalogue = new Catalogue({ folder: space.folder }, {});
  const after = (paths, change) => {
    for (const path of paths) change(path, 'fox');
    catalogue.refresh(paths);
    return catalogue.newOrigin('new.png').path;
  };
  catalogue.scan();
  expect(after([], space.write)).toBe('new.txt');
  expect(after(sidecars.slice(0, 25), space.remove)).toBe('new.tags');
  expect(after(sidecars, space.remove)).toBe('new.txt');
  expect(after(['10.caption'], space.write)).toBe('new.caption');
});
