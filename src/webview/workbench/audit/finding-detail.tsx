/** The selected finding: its reason, its item or near-duplicates, and what can be done about it. */

import { Fragment } from 'preact';
import { counted, quoted } from '../../../protocol/wording';
import { Hint, Icon } from '../../kit/controls';
import { Thumbnail, ThumbnailGrid } from '../../kit/grid/thumbnail';
import { useAnswer } from '../../kit/hooks';
import { KeywordInput } from '../../kit/input/keyword-input';
import { headingNoun, isPlayable } from '../../kit/media';
import { Player } from '../../kit/player/player';
import type { ViewProps } from '../views';
import { inheritanceOf } from './inheritance';
import { type FindingRow, headingOf, pictureOf } from './rows';
import './finding-detail.css';

const PAGE = 12;

function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A group of near-duplicates side by side, of which one is chosen to keep. */
function Copies({ folder, actions, revision, row: { copies }, kept, onKeep }: FindingDetailProps) {
  const start = PAGE * Math.floor(copies.indexOf(kept) / PAGE);
  const shown = copies.slice(start, start + PAGE);
  const { value: [sizes, all] = [] } = useAnswer(
    () => Promise.all([actions.fileSizes(shown), folder.items(copies)]),
    [copies.join('\n'), start],
    [revision],
  );
  const items = all?.slice(start, start + PAGE);
  const keptItem = all?.find(({ file }) => file === kept);
  const gains = (all && keptItem ? inheritanceOf(keptItem, all) : []).flatMap(({ keywords, sentences }) => [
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

const EVIDENCE_SHOWN = 12;

export interface FindingAction {
  label: string;
  key: string;
  isMain?: boolean;
  act(): unknown;
}

interface FindingDetailProps extends Pick<ViewProps, 'folder' | 'revision' | 'actions'> {
  row: FindingRow;
  choices: FindingAction[];
  kept: string;
  onKeep(file: string): void;
}

export function FindingDetail(props: FindingDetailProps) {
  const { folder, revision, row, choices, kept } = props;
  const { finding, copies } = row;
  const isGroup = copies.length > 0;
  const picture = isGroup ? kept : pictureOf(row);
  const { value: [item] = [] } = useAnswer(
    () => folder.items(picture ? [picture] : []),
    [picture],
    [revision],
  );
  const evidence = isGroup || finding.kind === 'alt text' ? [] : finding.evidence.slice(0, EVIDENCE_SHOWN);

  return (
    <section class="finding" aria-label="Finding">
      <h2>
        <bdi>{isGroup ? `${copies.length} near-duplicates` : headingOf(row)}</bdi>
      </h2>
      <p class="why">{finding.reason}</p>
      <div class="choices">
        {choices.map(({ label, key, isMain, act }) => (
          <button
            key={key}
            type="button"
            class={isMain ? 'button' : 'button secondary'}
            title={label}
            aria-keyshortcuts={key}
            onClick={({ detail }) => detail <= 1 && act()}
          >
            <span class="term">{label}</span>
          </button>
        ))}
      </div>
      <Fragment key={finding.id}>
        {isGroup && <Copies {...props} />}
        {isGroup && (
          <KeywordInput
            folder={folder}
            within={kept}
            label="Add keywords to all copies"
            place={{ field: 'keywords', files: copies }}
            onSubmit={(add) => folder.write([{ files: copies, add }])}
          />
        )}
        {!isGroup &&
          picture &&
          (isPlayable(picture) ? (
            <Player {...{ folder, revision }} file={picture} pixels={1024} term={finding.term} />
          ) : (
            <Thumbnail folder={folder} file={picture} pixels={1024} />
          ))}
      </Fragment>
      {item && item.file === picture && (
        <p class="caption written" dir="auto">
          {item.text || 'No caption'}
        </p>
      )}
      {evidence.length > 0 && (
        <>
          <h3>{headingNoun()} behind it</h3>
          <ThumbnailGrid folder={folder} items={evidence} label={`${headingNoun()} behind it`} />
        </>
      )}
    </section>
  );
}
