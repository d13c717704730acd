import { Command } from 'commander';
import { clearCache } from '../../engine/standalone';
import { tell } from '../output';

export const clearCacheCommand = new Command('clear-cache')
  .description('delete the cache of all folders, and keep undo history, rules, dismissals and the search log')
  .option('--store <dir>', 'where to keep the cache and undo history (default: per user)')
  .addHelpText('after', '\nExamples:\n  captionwalk clear-cache && captionwalk index photos')
  .action(async ({ store }: { store?: string }) => {
    const cleared = await clearCache(store);
    tell(cleared ? `Cleared ${cleared}. Each folder is indexed again when next used.` : 'There is no cache.');
  });
