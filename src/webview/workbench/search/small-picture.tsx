import { ArrowList } from '../../kit/arrow-list';
import { IconButton, singleClick } from '../../kit/controls';
import { onDelete } from '../../kit/gestures';
import { GridPicture } from '../../kit/grid/thumbnail';
import type { FileProps, PageFolder } from '../../kit/host';

/** The name is behind the thumbnail, and shows if there is none, as for a picture from elsewhere. */
export function SmallPicture({ folder, file }: FileProps) {
  return (
    <span class="small-picture" role="img" aria-label={file} title={file}>
      <GridPicture folder={folder} file={file} pixels={256} />
      <bdi>{file.split(/[\\/]/).at(-1)}</bdi>
    </span>
  );
}

interface PictureTrayProps {
  folder: PageFolder;
  files: string[];
  label: string;
  removalLabel(file: string): string;
  onRemove(file: string): void;
}

export function PictureTray({ folder, files, label, removalLabel, onRemove }: PictureTrayProps) {
  return (
    <ArrowList class="tray" label={label}>
      {files.map((file) => (
        <li key={file} onKeyDown={onDelete(() => onRemove(file))}>
          <SmallPicture folder={folder} file={file} />
          <IconButton icon="close" label={removalLabel(file)} onClick={singleClick(() => onRemove(file))} />
        </li>
      ))}
    </ArrowList>
  );
}
