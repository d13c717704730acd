import { Picture } from './picture';
import { PickedRegion } from './region';
import { Suggestions } from './suggestions';
import type { ItemProps } from './use-caption';
import { useRegions } from './use-regions';

/** The parts of the panel that are about one picture, and share its regions. */
export function CurrentPicture({ hasTerms, ...shared }: ItemProps & { hasTerms: boolean }) {
  const regions = useRegions(shared.folder, shared.caption, shared.revision);

  function close(): void {
    regions.pick(undefined);
    document.querySelector<HTMLElement>('.regions, .track')?.focus();
  }

  return (
    <>
      <Picture {...shared} regions={regions} />
      {regions.picked && <PickedRegion {...shared} region={regions.picked} close={close} />}
      {hasTerms && <Suggestions {...shared} point={regions.point} />}
    </>
  );
}
