import { encodeMeaning } from '../src/collection/meaning-table';
import { regionQueries } from '../src/engine/queries/region-queries';
import { searchQueries } from '../src/engine/search/queries';
import { Session } from '../src/engine/session';
import { spread } from '../src/math/index';
import { type FlickrPicture, layOutFlickr8k, readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { simulationRandom } from './random';
import { Stopwatch } from './stopwatch';
import { checkModels, fetchModels, STORE } from './trial';

const PICTURES = 300;
const TIMED = 50;
const DIMENSIONS = 768;

/** Each of five sentences seeks its picture among 300 with no captions. Then generated items are added, for the time. */
export async function searchText({ data, split, count }: { data: string; split: string; count: number }) {
  const all = readFlickr8k(data);
  const chosen = all.filter((picture) => picture.split === (split === 'test' ? 'test' : 'train'));
  // The test split is smaller, so training pictures make up the number.
  const pictures = [...new Set([...chosen, ...all])]
    .slice(0, PICTURES)
    .map((picture) => ({ ...picture, split: 'test' as const }));
  const { folder } = layOutFlickr8k(pictures, 'flickr8k-search');
  await fetchModels('default');
  const session = new Session({ folder, store: STORE }, {});
  try {
    await session.settled();
    checkModels(session.status);
    const queries = searchQueries(session, regionQueries(session));
    const find = (text: string) => queries.search({ text }, { top: 20 });
    const places: number[] = [];
    for (const { file, captions } of chosen.slice(0, PICTURES))
      for (const text of captions) places.push((await find(text)).findIndex((found) => found.file === file));
    printTable(
      `Flickr8k, ${split} split: ${places.length} sentences, ${pictures.length} pictures`,
      [
        { heading: 'Its picture is among the first', cell: (top) => top },
        {
          heading: 'Share',
          cell: (top) => meanOf(places, (place) => Number(place >= 0 && place < top)).toFixed(3),
          align: 'right',
        },
      ],
      [1, 5, 20],
    );

    await session.setPaused(true);
    addGenerated(session, all, count - pictures.length);
    const watch = new Stopwatch();
    const [first, ...sentences] = spread(all, TIMED + 1).map(({ captions }) => captions[1]);
    await watch.time(['the first search'], () => find(first));
    await watch.each('a search by a sentence', sentences, find);
    await watch.each('of which reading the sentence', sentences, (text) => session.meanings.ofText(text));
    watch.print(`${count} items, half of them captioned, in ms`);
  } finally {
    await session.close();
  }
}

/** Items that have no files, with random meanings. Every other one has a sentence of the set. */
function addGenerated({ collections, meanings }: Session, pictures: FlickrPicture[], count: number): void {
  const random = simulationRandom();
  const sentences = pictures.flatMap(({ captions }) => captions);
  const entries = Array.from({ length: count }, (_, index) => ({
    file: `${index % 100}/IMG_${index}.jpg`,
    content: `generated ${index}`,
    origins: [],
    keywords: [],
    sentences: index % 2 ? [] : [sentences[(index / 2) % sentences.length]],
  }));
  for (const { content } of entries)
    meanings.items.add(content, encodeMeaning(new Float32Array(DIMENSIONS).map(() => random() - 0.5)));
  collections.update({ entries, removed: [] });
}
