import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PanelHost, PanelState } from '../../protocol/panel';
import { Announcer } from '../kit/announcer';
import { useAttributes } from '../kit/attributes';
import { Failure } from '../kit/controls';
import { onStep, UndoBar } from '../kit/history';
import { folderAt } from '../kit/host';
import { knowsWords } from '../kit/indexing';
import { CurrentItem } from './current-item';
import { GoesWith } from './goes-with';
import type { BrowseRequest } from './similar-terms';
import { Terms } from './similar-terms';
import {
  Failed,
  FfmpegNote,
  ModelNote,
  NoCaptions,
  NoFolder,
  NoPicture,
  NoPictures,
  Progress,
} from './status';
import { useCaption } from './use-caption';

interface AppProps {
  host: PanelHost;
  state: PanelState;
  request?: BrowseRequest;
}

export function App(props: AppProps) {
  const { run } = props.host;
  const { collection } = props.state;
  if (!collection) return <NoFolder run={run} />;

  const { status, name, folder } = collection;
  if (status?.phase === 'failed') return <Failed run={run} message={status.message} />;
  if (status?.phase === 'ready' && status.items === 0) return <NoPictures run={run} name={name} />;
  return (
    <>
      {status && status.items > 0 && <Collection key={folder} {...props} collection={collection} />}
      <FfmpegNote count={status?.needFfmpeg} run={run} />
      <ModelNote status={status} run={run} />
      <Progress status={status} run={run} />
      <Announcer />
    </>
  );
}

function Collection({
  host,
  state,
  collection,
  ...props
}: AppProps & Required<Pick<PanelState, 'collection'>>) {
  const { revision, status } = collection;
  const folder = useMemo(() => folderAt(host, collection.folder), [host, collection.folder]);
  const { caption, error } = useCaption(folder, state.picture, revision);
  const attributes = useAttributes(folder, revision, state.picture?.file);
  const [request, setRequest] = useState(props.request);
  useLayoutEffect(() => setRequest(props.request), [props.request]);
  const browse = (keyword: string) => setRequest({ keyword });
  const takesAnyWord = knowsWords(status);
  const hasTerms = Boolean(status?.terms || status?.borrowed) || takesAnyWord;

  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A picture opened elsewhere comes into view. One opened from here leaves the user where they were.
    if (document.hasFocus()) document.activeElement?.scrollIntoView({ block: 'nearest' });
    else main.current?.scrollTo({ top: 0 });
  }, [caption?.item.file, state.leftOut]);

  useLayoutEffect(() =>
    onStep(async ({ files }) => {
      // A step that was asked for elsewhere is shown there.
      if (!document.hasFocus() || files.length === 0 || files.includes(state.picture?.file ?? '')) return;
      // An item that the step has moved away cannot be shown.
      const [item] = await folder.items(files.slice(0, 1)).catch(() => []);
      if (item) await folder.open(item.file);
    }),
  );

  return (
    <>
      <UndoBar folder={folder} revision={revision} />
      <main ref={main}>
        <div>
          {caption && <CurrentItem {...{ folder, caption, revision, status, hasTerms, browse }} />}
          {caption && <GoesWith {...{ folder, caption, revision, attributes, browse }} />}
          {!state.picture && <NoPicture run={host.run} leftOut={state.leftOut} />}
          <Failure message={error} />
          {!hasTerms && status?.phase !== 'scanning' && <NoCaptions run={host.run} />}
        </div>
        {hasTerms && <Terms {...{ folder, caption, revision, attributes, request, takesAnyWord }} />}
      </main>
    </>
  );
}
