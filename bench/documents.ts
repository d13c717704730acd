import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { markdownFormat } from '../src/captions/front-matter/index';
import { groupBy } from '../src/captions/grouping';
import { styleOf, termOf } from '../src/captions/index';
import { openEngine } from '../src/engine/index';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { STORE } from './trial';

interface Page {
  text: string;
  tags: string[];
}

interface Options {
  data: string;
  split: 'test' | 'validation';
}

const FOLDS = 4;
/** A tag that fewer documents have cannot be both learned and tested. */
const FEWEST_USES = 3;
const TOP = 5;

/** A textbook's pages, each tagged with its chapter. Only the paths of its pictures say which that is. */
function chapters(data: string): Page[] {
  const folder = join(data, 'us-history', 'contents');
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const text = readFileSync(join(folder, name), 'utf8');
      const chapter = /CNX_History_(\d\d)_/.exec(text)?.[1];
      return chapter ? [{ text, tags: [`part-${chapter}`] }] : [];
    });
}

/** The READMEs of this project's installed packages, each tagged with the keywords of its package.json. */
function packages(): Page[] {
  const folder = join(__dirname, '..', 'node_modules');
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const [readme] = ['README.md', 'readme.md'].map((file) => join(folder, name, file)).filter(existsSync);
      if (!readme) return [];
      const { keywords } = JSON.parse(readFileSync(join(folder, name, 'package.json'), 'utf8'));
      const tags = Array.isArray(keywords) ? [...new Set(keywords.map(termOf))] : [];
      return [{ text: readFileSync(readme, 'utf8'), tags }];
    });
}

function byFrequency(pages: Page[]): [tag: string, uses: string[]][] {
  const tags = pages.flatMap((page) => page.tags);
  return [...groupBy(tags, String)].sort((a, b) => b[1].length - a[1].length);
}

function withCommonTags(pages: Page[]): Page[] {
  const common = new Map(byFrequency(pages).filter(([, uses]) => uses.length >= FEWEST_USES));
  return pages
    .map(({ text, tags }) => ({ text, tags: tags.filter((tag) => common.has(tag)) }))
    .filter(({ tags }) => tags.length > 0);
}

/** The tags suggested for each hidden page, in a folder where all others have theirs. */
async function suggestFor(pages: Page[], hidden: Page[]): Promise<string[][]> {
  const folder = mkdtempSync(join(tmpdir(), 'captionwalk-documents-'));
  pages.forEach((page, index) => {
    const edits = new Map([['', [{ set: { keywords: hidden.includes(page) ? [] : page.tags } }]]]);
    const { text } = markdownFormat.edit(page.text, edits, { style: styleOf([]) });
    writeFileSync(join(folder, `${index}.md`), text);
  });
  const engine = openEngine({ folder, store: STORE, preset: 'offline' });
  try {
    await engine.settled();
    const top = Math.max(TOP, ...hidden.map(({ tags }) => tags.length));
    const lists = await Promise.all(
      hidden.map((page) => engine.suggest(`${pages.indexOf(page)}.md`, { top })),
    );
    return lists.map((list) => list.map(({ term }) => termOf(term)));
  } finally {
    await engine.close();
    rmSync(folder, { recursive: true });
  }
}

/** Tag suggestions for every fourth document, beside the commonest tags. Validation leaves those out. */
export async function documents({ data, split }: Options): Promise<void> {
  const rows: Record<string, string>[] = [];
  for (const [set, all] of Object.entries({ Chapters: chapters(data), Packages: packages() })) {
    const tagged = withCommonTags(all);
    const pages = split === 'test' ? tagged : tagged.filter((_, index) => index % FOLDS !== 0);
    const hidden = pages.filter((_, index) => index % FOLDS === 0);
    const commonest = byFrequency(pages.filter((page) => !hidden.includes(page))).map(([tag]) => tag);
    const methods = { Captionwalk: await suggestFor(pages, hidden), Frequency: hidden.map(() => commonest) };
    for (const [method, lists] of Object.entries(methods)) {
      const found = (count: (tags: string[]) => number, outOf: (tags: string[]) => number) =>
        meanOf([...hidden.entries()], ([index, { tags }]) => {
          const right = lists[index].slice(0, count(tags)).filter((tag) => tags.includes(tag));
          return right.length / outOf(tags);
        }).toFixed(3);
      const [one, own] = [() => 1, (tags: string[]) => tags.length];
      rows.push({
        Set: `${set} (${hidden.length} of ${pages.length} hidden, ${commonest.length} tags)`,
        Method: method,
        'First right': found(one, one),
        Accuracy: found(own, own),
        [`Recall at ${TOP}`]: found(() => TOP, own),
      });
    }
  }
  const columns = Object.keys(rows[0]).map((heading) => ({
    heading,
    cell: (row: Record<string, string>) => row[heading],
  }));
  printTable(`Tags for documents, ${split} split`, columns, rows);
}
