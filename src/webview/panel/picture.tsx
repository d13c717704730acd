import type { DraftPlace } from '../../protocol/drafts';
import { ArrowList } from '../kit/arrow-list';
import { Button, IconButton } from '../kit/buttons';
import { Chip } from '../kit/chip';
import { DraftNotes } from '../kit/input/draft-notes';
import { KeywordInput } from '../kit/input/keyword-input';
import { languageName } from '../kit/languages';
import { baseName, capital, lasts, mediumIcons } from '../kit/media';
import { Player } from '../kit/player/player';
import { RegionPicture } from '../kit/region-picture';
import { isMoreThanKeywords, WrittenCaption } from '../kit/written-caption';
import type { ItemProps } from './use-caption';
import type { Regions } from './use-regions';

export function Picture({ folder, caption, regions, revision, browse }: ItemProps & { regions: Regions }) {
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
      {lasts(file) && (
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
            label={`Terms similar to ${keyword}`}
            onClick={() => browse(keyword)}
            onPoint={regions.point}
            onRemove={() => caption.remove(keyword)}
          />
        ))}
        {keywords.length === 0 && <li class="no-keywords">No keywords yet</li>}
      </ArrowList>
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
