import { readCorel5k } from './corel5k-data';
import { type QualityOptions, quality } from './quality';

export function corel5k(options: QualityOptions & { data: string }): Promise<void> {
  return quality('Corel5k', readCorel5k(options.data), options);
}
