import { useState } from 'preact/hooks';
import { ArrowList } from '../kit/arrow-list';
import { Button, IconButton } from '../kit/buttons';
import { Chip } from '../kit/chip';
import type { Folder } from '../kit/host';
import { RegionPicture } from '../kit/region-picture';
import type { Caption } from './use-caption';
import type { Regions } from './use-regions';

interface PictureProps {
  folder: Folder;
  caption: Caption;
  regions: Regions;
  browse(keyword: string): void;
}

export function Picture({ folder, caption, regions, browse }: PictureProps) {
  const { file, keywords, sentences, sidecar, captionFiles, unreviewed } = caption.item;
  const captionFile = sidecar ?? captionFiles.at(0);
  const { modified, text } = caption.picture;
  return (
    <section class="picture" aria-label="Picture">
      <RegionPicture
        folder={folder}
        file={file}
        pixels={640}
        modified={modified}
        regions={caption.regions}
        picked={regions.picked?.index}
        lit={regions.lit}
        onPick={regions.pick}
      />
      <div class="title-row">
        <h2 class="term" title={file}>
          <bdi>{file.slice(file.lastIndexOf('/') + 1)}</bdi>
        </h2>
        <span class="detail">{text !== undefined && 'unsaved'}</span>
        <IconButton icon="file-media" label="Open Picture" onClick={() => folder.open(file)} />
        <IconButton
          icon="go-to-file"
          label="Open Caption File"
          unavailable={!captionFile}
          onClick={() => captionFile && folder.open(captionFile)}
        />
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
            onRemove={() => caption.edit({ remove: [keyword] })}
          />
        ))}
        {keywords.length === 0 && <li class="no-keywords">No keywords yet</li>}
      </ArrowList>
      {sentences.length > 0 && (
        <p class="sentences" dir="auto">
          {sentences.join('\n')}
        </p>
      )}
      <KeywordInput key={file} edit={caption.edit} />
    </section>
  );
}

function KeywordInput({ edit }: Pick<Caption, 'edit'>) {
  const [text, setText] = useState('');

  async function submit(event: KeyboardEvent): Promise<void> {
    if (event.key !== 'Enter' || event.isComposing) return;
    const keywords = text.split(/[,，、]/).flatMap((keyword) => keyword.trim() || []);
    if (keywords.length === 0) return;
    // Cleared at once, since the next keyword may be typed before this one is saved.
    setText('');
    if (!(await edit({ add: keywords }))) setText((typed) => typed || text);
  }

  return (
    <input
      type="text"
      dir="auto"
      placeholder="Add keywords"
      aria-label="Add keywords, separated by commas"
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
      onKeyDown={submit}
    />
  );
}
