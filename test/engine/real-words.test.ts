import { expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { facesOf, packetWith } from '../fixtures/regions';
import { workspace } from '../fixtures/workspace';

it("takes no real word, plural in use, lettering or face's name for a misspelling", async () => {
  const texts = [
    ...Array(4).fill('bird, nest, stairs, boy, Kristen, text "fish"'),
    'bird, nets, stars, boys, Kirsten, text "FISH"',
    'bird, boys, nset',
  ];
  const space = workspace({ '4.xmp': packetWith(facesOf('Kirsten')) });
  const picture = await drawPicture('sea', 1);
  texts.forEach((text, index) => {
    space.write(`${index}.png`, picture);
    space.write(`${index}.txt`, text);
  });
  const findings = await space.open({ captionsOnly: true }).audit({ kinds: ['spelling'] });
  expect(findings).toMatchObject([{ term: 'nset', other: 'nest' }]);
});
