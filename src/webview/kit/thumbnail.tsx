import { ArrowList } from './arrow-list';
import { Icon } from './buttons';
import type { Folder } from './host';
import { useAnswer } from './use-answer';

/** Twice the widest that a grid draws one, for dense screens. */
const gridPixels = 192;

interface ThumbnailProps {
  folder: Folder;
  file: string;
  pixels: number;
  modified?: number;
}

/** Fills a box whose size the styles fix, so that nothing moves when the picture arrives. */
export function Thumbnail({ folder, file, pixels, modified }: ThumbnailProps) {
  const { value, error } = useAnswer(() => folder.thumbnail(file, pixels), [folder, file, pixels, modified]);
  return (
    <span class="thumbnail" title={error}>
      {value && <img src={value} alt={file} draggable={false} />}
      {error && (
        <span role="img" aria-label={`${file}: ${error}`}>
          <Icon name="warning" />
        </span>
      )}
    </span>
  );
}

/** Pictures that open in the editor at a click. */
export function ThumbnailGrid({ folder, files, label }: { folder: Folder; files: string[]; label: string }) {
  return (
    <ArrowList class="thumbnail-grid" label={label}>
      {files.map((file) => (
        <li key={file}>
          <button type="button" title={file} aria-label={`Open ${file}`} onClick={() => folder.open(file)}>
            <Thumbnail folder={folder} file={file} pixels={gridPixels} />
          </button>
        </li>
      ))}
    </ArrowList>
  );
}
