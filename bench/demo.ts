import { createHash } from 'node:crypto';
import { readDemo } from '../scripts/demo-data';
import { type QualityOptions, quality } from './quality';

export function demo(options: QualityOptions): Promise<void> {
  // The demo's readable names and subfolders give the answers away.
  const pictures = readDemo().map((picture) => ({
    ...picture,
    file: `${createHash('sha256').update(picture.file).digest('hex').slice(0, 12)}.webp`,
  }));
  return quality('Demo emoji', pictures, options);
}
