import { mediumOf } from '../../../protocol/file-kinds';
import { IconButton } from '../../kit/buttons';
import { baseName, capital, lasts, noun } from '../../kit/media';
import { type Command, control } from './keys';
import type { ItemRoute } from './use-route';

interface StepBarProps {
  file: string;
  route: ItemRoute;
  unreviewed: boolean | undefined;
  run(command: Command): void;
}

export function StepBar({ file, route, unreviewed, run }: StepBarProps) {
  const button = (command: Command, icon: string, label: string, unavailable = false) => (
    <IconButton icon={icon} label={label} unavailable={unavailable} onClick={() => run(command)} />
  );
  return (
    <div class="step-bar">
      {button('previous', 'arrow-left', 'Previous (Page Up)', !route.previous)}
      {button('next', 'arrow-right', 'Next (Page Down)', !route.next)}
      {button(
        'nextUncaptioned',
        'debug-step-over',
        'Next Uncaptioned (Shift+Page Down)',
        !route.nextUncaptioned,
      )}
      <h2 class="term" title={file}>
        <bdi>{baseName(file)}</bdi>
      </h2>
      {route.index >= 0 && (
        <span class="figure quiet">
          {(route.index + 1).toLocaleString('en')} of {route.count.toLocaleString('en')}
        </span>
      )}
      {unreviewed && <span class="badge">Unreviewed</span>}
      <span class="gap" />
      {!lasts(file) && button('zoomOut', 'zoom-out', 'Zoom Out (−)')}
      {!lasts(file) && button('zoomIn', 'zoom-in', 'Zoom In (+)')}
      {button('findSimilar', 'search', `Find Similar (${control}+F)`)}
      {mediumOf(file) !== 'document' && button('suggestCaption', 'quote', `Suggest Caption (${control}+G)`)}
      {button('copy', 'copy', `Copy From the Previous ${capital(noun())} (${control}+D)`)}
      {button('review', 'pass', `Mark as Reviewed and Go On (${control}+Enter)`)}
    </div>
  );
}
