import { ThumbnailGrid } from '../../kit/thumbnail';
import type { ViewProps } from '../view-props';

export function Gallery({ folder, listing }: ViewProps) {
  return <ThumbnailGrid folder={folder} pictures={listing.files.slice(0, 60)} label="Pictures" />;
}
