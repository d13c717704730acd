import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import { ArrowList } from '../../kit/arrow-list';
import { categoryIn } from '../../kit/caption-store';
import { Chip } from '../../kit/controls';
import { isShortcut, onDelete } from '../../kit/gestures';
import type { FileProps } from '../../kit/host';
import { DraftNotes } from '../../kit/input/draft-notes';
import { KeywordInput } from '../../kit/input/keyword-input';
import type { CaptionActions } from './caption-actions';
import { stepFor } from './keys';

interface KeywordChipsProps extends FileProps {
  language?: string;
  /** Nothing until it has been read. */
  item: Item | undefined;
  changes: CaptionActions;
  point(keyword: string | undefined): void;
}

export function KeywordChips({ folder, file, language, changes, point, item }: KeywordChipsProps) {
  const keywords = [...new Set(item?.keywords)];
  const [edited, setEdited] = useState<{ file: string; keyword: string }>();
  const editing = edited?.file === file ? edited.keyword : undefined;
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const root = useRef<HTMLDivElement>(null);
  const focusChip = (index: number) =>
    root.current?.querySelectorAll<HTMLElement>('button.term')[index]?.focus();

  const returnTo = useRef(-1);
  useLayoutEffect(() => {
    focusChip(returnTo.current);
    returnTo.current = -1;
    if (editing === undefined) setEdited(undefined);
  }, [editing]);

  const placeOf = (keyword: string) => ({ ...changes.placeOf('rename'), keyword });

  function stopEditing(keyword: string): void {
    returnTo.current = keywords.indexOf(keyword);
    setEdited(undefined);
  }

  function onChipKey(event: KeyboardEvent, index: number): void {
    const { key, shiftKey } = event;
    if (isShortcut(event)) return;
    const keyword = keywords[index];
    const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: keywords.length - 1 }[key];
    onDelete(() => changes.remove(keyword))(event);
    if (key === 'F2') setEdited({ file, keyword });
    else if (place === undefined) return;
    else if (shiftKey) changes.move(keyword, place);
    else focusChip(place);
    event.preventDefault();
    // Otherwise the list's own arrow keys would also stop at each Remove button.
    event.stopPropagation();
  }

  const dropSide = (index: number) =>
    drag?.to !== index || drag.from === index ? undefined : drag.from < index ? 'after' : 'before';

  return (
    <div ref={root} class="keyword-chips" data-zone="keywords">
      <ArrowList class="chips" label="Keywords">
        {keywords.map((keyword, index) => (
          <Chip
            key={keyword}
            keyword={keyword}
            category={categoryIn(item, keyword)}
            label={`Edit ${keyword}`}
            onClick={() => setEdited({ file, keyword })}
            onRemove={() => changes.remove(keyword)}
            onPoint={point}
            class={keyword === editing ? 'chip editing' : 'chip'}
            data-drop={dropSide(index)}
            draggable
            onDragStart={(event) => {
              // The editor would lay its own drop target over the page.
              event.stopPropagation();
              setDrag({ from: index, to: index });
            }}
            onDrag={(event) => event.stopPropagation()}
            onDragOver={(event) => {
              if (!drag) return;
              event.preventDefault();
              event.stopPropagation();
              if (drag.to !== index) setDrag({ ...drag, to: index });
            }}
            onDrop={() => drag && changes.move(keywords[drag.from], index)}
            onDragEnd={() => setDrag(undefined)}
            onKeyDown={(event) => onChipKey(event, index)}
          />
        ))}
        {item?.keywords.length === 0 && <li class="quiet">No keywords yet</li>}
      </ArrowList>
      {editing !== undefined && (
        // biome-ignore lint/a11y/noStaticElementInteractions: these are the events of the box inside.
        <div
          class="chip-editor"
          data-zone="editing"
          onFocusOut={() => document.hasFocus() && setEdited(undefined)}
          onKeyDown={(event) => {
            if (event.key !== 'Escape' || event.defaultPrevented) return;
            event.preventDefault();
            folder.drafts.write(placeOf(editing), { text: '' });
            stopEditing(editing);
          }}
        >
          <KeywordInput
            key={editing}
            {...{ folder, file, language }}
            keywords={keywords.filter((other) => other !== editing)}
            label={`Change ${editing} to`}
            place={placeOf(editing)}
            initial={editing}
            single
            keepsOn={(event) => stepFor(event) !== undefined}
            onSubmit={([text]) => {
              stopEditing(editing);
              return text === editing ? undefined : changes.rename(editing, text);
            }}
          />
        </div>
      )}
      <DraftNotes
        folder={folder}
        files={[file]}
        inBoxes={[
          changes.placeOf('keywords'),
          changes.placeOf('sentences'),
          ...(editing ? [placeOf(editing)] : []),
        ]}
      />
    </div>
  );
}
