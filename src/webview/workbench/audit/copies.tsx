import { counted, quoted } from '../../../protocol/wording';
import { Icon } from '../../kit/buttons';
import { Thumbnail } from '../../kit/grid/thumbnail';
import type { PageFolder } from '../../kit/host';
import { Hint } from '../../kit/section';
import { useAnswer } from '../../kit/use-answer';
import { inheritanceOf } from './inheritance';

const PAGE = 12;

function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

interface CopiesProps {
  folder: PageFolder;
  sizesOf(files: string[]): Promise<number[]>;
  version: unknown;
  copies: string[];
  kept: string;
  onKeep(file: string): void;
}

/** A group of near-duplicates side by side, of which one is chosen to keep. */
export function Copies({ folder, sizesOf, version, copies, kept, onKeep }: CopiesProps) {
  const start = PAGE * Math.floor(copies.indexOf(kept) / PAGE);
  const shown = copies.slice(start, start + PAGE);
  const { value: [sizes, all] = [] } = useAnswer(
    () => Promise.all([sizesOf(shown), folder.items(copies)]),
    [copies.join('\n'), start],
    [version],
  );
  const items = all?.slice(start, start + PAGE);
  const heir = all?.find(({ file }) => file === kept);
  const gains = (all && heir ? inheritanceOf(heir, all) : []).flatMap(({ keywords, sentences }) => [
    ...keywords,
    ...sentences,
  ]);
  return (
    <>
      {gains.length > 0 && (
        <Hint>{`${kept} will gain what only the others say: ${gains.map(quoted).join(', ')}`}</Hint>
      )}
      <div class="copies" role="radiogroup" aria-label="The copy to keep">
        {shown.map((file, at) => (
          <label key={file} title={items?.[at]?.keywords.join(', ')}>
            <input type="radio" name="kept" checked={file === kept} onChange={() => onKeep(file)} />
            <Thumbnail folder={folder} file={file} pixels={512} />
            <span class="fate">
              <Icon name={file === kept ? 'check' : 'trash'} />
              <bdi class="term">{file}</bdi>
            </span>
            <span class="reason">
              {sizes &&
                items &&
                `${sizeOf(sizes[at])} · ${counted(items[at]?.keywords.length ?? 0, 'keyword')}`}
            </span>
          </label>
        ))}
      </div>
      {copies.length > PAGE && (
        <Hint>{`${start + 1} to ${start + shown.length} of ${copies.length}. Left and Right in the list go through them all.`}</Hint>
      )}
    </>
  );
}
