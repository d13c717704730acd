/** The top of the panel: the active item, its keywords and suggestions, and the picked region. */

import { useLayoutEffect, useState } from 'preact/hooks';
import type { DraftPlace } from '../../protocol/drafts';
import type { Status } from '../../protocol/engine';
import type { Region } from '../../protocol/reasons';
import { percent } from '../../protocol/wording';
import { ArrowList } from '../kit/arrow-list';
import { languageName } from '../kit/attributes';
import { placeOf } from '../kit/boxes';
import {
  Confidence,
  Dismissed,
  Evidence,
  evidenceTitle,
  isMoreThanKeywords,
  People,
  WrittenCaption,
} from '../kit/caption-parts';
import { categoryIn } from '../kit/caption-store';
import {
  Button,
  CategoryMark,
  Chip,
  Failure,
  Hint,
  IconButton,
  NewMark,
  RowButton,
  Section,
  singleClick,
} from '../kit/controls';
import { focusOn, onDelete, pointing } from '../kit/gestures';
import { ThumbnailGrid } from '../kit/grid/thumbnail';
import { useAnswer, useSteadyRows } from '../kit/hooks';
import type { PageFolder } from '../kit/host';
import { nothingToSuggest } from '../kit/indexing';
import { DraftNotes } from '../kit/input/draft-notes';
import { KeywordInput } from '../kit/input/keyword-input';
import { baseName, capital, isPlayable, mediumIcons } from '../kit/media';
import { Player, PlayTermButton } from '../kit/player/player';
import { span } from '../kit/player/time';
import { RegionPicture } from '../kit/region-picture';
import { TermRows } from './goes-with';
import type { ItemProps, PanelCaption } from './use-caption';

interface SuggestionsProps extends ItemProps {
  status: Status | undefined;
  /** The suggestion that the pointer or the keyboard is on. */
  point(term: string | undefined): void;
}

function Suggestions({ folder, caption, revision, status, browse, point }: SuggestionsProps) {
  const { item } = caption;
  // Under the pointer, only the user's own changes to the item move the rows.
  const subject = JSON.stringify([item.file, item.text, item.keywords, item.dismissed]);
  const { rows: suggestions, hovering } = useSteadyRows(caption.suggestions, subject);
  const [explained, setExplained] = useState<{ file: string; term: string }>();

  return (
    <Section title="Suggestions">
      <div {...hovering}>
        {' '}
        <ArrowList class="rows" label="Suggestions">
          {suggestions.map((suggestion) => {
            const { term, confidence, newFrom, category } = suggestion;
            const expanded = explained?.file === item.file && explained.term === term;
            const dismiss = () => caption.dismiss(term, true);
            return (
              <li key={term} onKeyDown={onDelete(dismiss)} {...pointing(term, point)}>
                <div class="row">
                  <RowButton
                    icon="add"
                    term={term}
                    title={`Add ${term}`}
                    label={`Add ${term}, ${category ? `${category}, ` : ''}${newFrom ? 'new, ' : ''}${percent(confidence)} confidence`}
                    onClick={() => caption.add([term])}
                  >
                    <CategoryMark name={category} />
                    <NewMark from={newFrom} /> <Confidence share={confidence} />
                  </RowButton>
                  <PlayTermButton folder={folder} file={item.file} term={term} />
                  <IconButton
                    icon="eye"
                    label={evidenceTitle(suggestion)}
                    expanded={expanded}
                    onClick={() => setExplained(expanded ? undefined : { file: item.file, term })}
                  />
                  <IconButton
                    icon="type-hierarchy-sub"
                    label={`Terms similar to ${term}`}
                    onClick={() => browse(term)}
                  />
                  <IconButton icon="close" label={`Dismiss ${term}`} onClick={singleClick(dismiss)} />
                </div>
                {expanded && (
                  <Evidence
                    {...{ folder, suggestion, revision }}
                    file={item.file}
                    language={caption.language}
                  />
                )}
              </li>
            );
          })}
        </ArrowList>
      </div>
      {suggestions.length === 0 && <Hint>{nothingToSuggest(status, item.medium)}</Hint>}
      {suggestions.length > 0 && !item.indexed && (
        <Hint>From keywords alone: the {item.medium} has not been read.</Hint>
      )}
      <Dismissed caption={caption} />
    </Section>
  );
}

/** A picture's regions: the one that the user has picked, and the one where the term pointed at applies. */
function useRegions(
  folder: PageFolder,
  { item, picture, suggestions, regions }: PanelCaption,
  revision: number,
) {
  const { file } = item;
  const [index, pick] = useState<number>();
  const [pointed, point] = useState<string>();
  // The picked region is forgotten when the picture or its regions change.
  const cut = JSON.stringify(regions);
  useLayoutEffect(() => pick(undefined), [file, picture.modified, cut]);

  // A row that is taken from under the pointer never reports that the pointer has left.
  const listed = [...item.keywords, ...suggestions.map(({ term }) => term)];
  const term = listed.find((other) => other === pointed);
  const { value } = useAnswer(
    async () => (term === undefined || item.medium !== 'picture' ? undefined : folder.regionFor(file, term)),
    [file, term],
    [revision],
  );
  const lit = term !== undefined && value?.file === file ? value.box : undefined;
  return { picked: regions.find((region) => region.index === index), pick, term, lit, point };
}

type Regions = ReturnType<typeof useRegions>;

function ItemCaption({ folder, caption, regions, revision, browse }: ItemProps & { regions: Regions }) {
  const { file, medium, keywords, sidecar, captionFiles, unreviewed } = caption.item;
  const captionFile = caption.picture.captionFile ?? sidecar ?? captionFiles.at(0);
  const { modified, text, language } = caption.picture;
  const place: DraftPlace = { field: 'keywords', files: [file], language: language ?? caption.item.language };
  return (
    <section class="picture" aria-label={capital(medium)}>
      {medium === 'picture' && (
        <RegionPicture
          folder={folder}
          file={file}
          pixels={640}
          modified={modified}
          regions={caption.regions}
          picked={regions.picked?.index}
          lit={regions.lit}
          hint="Pick a region to see its likely terms"
          onPick={regions.pick}
        />
      )}
      {isPlayable(file) && (
        <Player
          key={modified}
          {...{ folder, file, revision }}
          pixels={640}
          term={regions.term}
          picked={regions.picked?.index}
          picking={{ label: 'Likely Terms of This Moment', pick: regions.pick }}
        />
      )}
      <div class="title-row">
        <h2 class="term" title={file}>
          <bdi>{baseName(file)}</bdi>
        </h2>
        <span class="detail">
          {[language && languageName(language), text !== undefined && 'unsaved'].filter(Boolean).join(' · ')}
        </span>
        {medium !== 'document' && (
          <IconButton icon="quote" label="Suggest Caption" onClick={() => folder.suggestCaption(file)} />
        )}
        <IconButton
          icon="search"
          label="Find Similar"
          onClick={() => folder.findSimilar(file, { like: [file] })}
        />
        <IconButton
          icon={mediumIcons[medium]}
          label={`Open ${capital(medium)}`}
          onClick={() => folder.open(file)}
        />
        {medium !== 'document' && (
          <IconButton
            icon="go-to-file"
            label="Open Caption File"
            unavailable={!captionFile}
            onClick={() => captionFile && folder.open(captionFile)}
          />
        )}
      </div>
      {unreviewed && (
        <div class="unreviewed">
          <span class="badge" title="These keywords were suggested, and nobody has checked them">
            Unreviewed
          </span>
          <Button label="Mark as Reviewed" onClick={caption.markReviewed} />
        </div>
      )}
      <ArrowList class="chips" label="Keywords">
        {[...new Set(keywords)].map((keyword) => (
          <Chip
            key={keyword}
            keyword={keyword}
            category={categoryIn(caption.item, keyword)}
            label={`Terms similar to ${keyword}`}
            onClick={() => browse(keyword)}
            onPoint={regions.point}
            onRemove={() => caption.remove(keyword)}
          />
        ))}
        {keywords.length === 0 && <li class="no-keywords">No keywords yet</li>}
      </ArrowList>
      <People item={caption.item} />
      {isMoreThanKeywords(caption.item) && <WrittenCaption text={caption.item.text} />}
      <KeywordInput
        key={file}
        folder={folder}
        file={file}
        keywords={keywords}
        language={language}
        label="Add keywords"
        place={place}
        onSubmit={caption.add}
      />
      <DraftNotes folder={folder} files={place.files} inBoxes={[place]} />
    </section>
  );
}

const similarCount = 8;
const termCount = 4;

interface PickedRegionProps extends ItemProps {
  region: Region;
  close(): void;
}

function PickedRegion({ folder, caption, region, revision, browse, close }: PickedRegionProps) {
  const { file, index, box, moment } = region;
  const part = moment ? 'moment' : 'region';
  async function read() {
    const { similar, terms } = await folder.aroundRegion(file, index, similarCount);
    return { similar, terms: await folder.lookUp(terms.slice(0, termCount), caption.within) };
  }
  const { value, error } = useAnswer(read, [file, index], [revision]);

  return (
    <section class="picked-region" aria-label={`Picked ${part}`}>
      <div class="title-row">
        <h2>{capital(part)}</h2>
        <span class="detail">{moment ? span(moment) : placeOf(box)}</span>
        <IconButton
          icon="search"
          label={`Search by This ${capital(part)}`}
          onClick={() => folder.findSimilar(file, { region: { file, index } })}
        />
        <IconButton icon="close" label={`Close the ${capital(part)}`} onClick={close} />
      </div>
      <Failure message={error} />
      {value && <TermRows label="Likely keywords" terms={value.terms} caption={caption} goTo={browse} />}
      {value?.terms.length === 0 && <Hint>The captions tie no term to this {part}.</Hint>}
      {value && value.similar.length > 0 && (
        <>
          <p class="list-label">Similar {part}s</p>
          <ThumbnailGrid folder={folder} items={value.similar} label={`Similar ${part}s`} />
        </>
      )}
    </section>
  );
}

export function CurrentItem({
  hasTerms,
  status,
  ...shared
}: Omit<SuggestionsProps, 'point'> & { hasTerms: boolean }) {
  const regions = useRegions(shared.folder, shared.caption, shared.revision);

  function close(): void {
    regions.pick(undefined);
    focusOn('.regions, .track');
  }

  return (
    <>
      <ItemCaption {...shared} regions={regions} />
      {regions.picked && <PickedRegion {...shared} region={regions.picked} close={close} />}
      {hasTerms && <Suggestions {...shared} status={status} point={regions.point} />}
    </>
  );
}
