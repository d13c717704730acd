import { Fragment } from 'preact';
import { Thumbnail } from '../../kit/grid/thumbnail';
import { ThumbnailGrid } from '../../kit/grid/thumbnail-grid';
import type { Submit } from '../../kit/input/keyword-draft';
import { KeywordInput } from '../../kit/input/keyword-input';
import { headingNoun, lasts } from '../../kit/media';
import { Player } from '../../kit/player/player';
import { useAnswer } from '../../kit/use-answer';
import type { ViewProps } from '../view-props';
import { Copies } from './copies';
import './finding-detail.css';
import { type FindingRow, headingOf, pictureOf } from './rows';

const EVIDENCE_SHOWN = 12;

/** Something to do about a finding, by a button or by one key. */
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
  onAdd: Submit;
}

export function FindingDetail(props: FindingDetailProps) {
  const { folder, revision, actions, row, choices, kept, onKeep } = props;
  const { finding, copies } = row;
  const isGroup = copies.length > 0;
  const picture = isGroup ? kept : pictureOf(row);
  const { value: [item] = [] } = useAnswer(
    () => folder.items(picture ? [picture] : []),
    [picture],
    [revision],
  );
  const evidence = isGroup ? [] : finding.evidence.slice(0, EVIDENCE_SHOWN);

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
        {isGroup && (
          <Copies sizesOf={actions.fileSizes} version={revision} {...{ folder, copies, kept, onKeep }} />
        )}
        {isGroup && (
          <KeywordInput
            folder={folder}
            within={kept}
            label="Add keywords to all copies"
            place={{ field: 'keywords', files: copies }}
            onSubmit={props.onAdd}
          />
        )}
        {!isGroup &&
          picture &&
          (lasts(picture) ? (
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
