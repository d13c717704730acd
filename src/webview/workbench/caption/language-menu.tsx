import type { Item } from '../../../protocol/engine';
import { ofKind, useAttributes } from '../../kit/attributes';
import { Menu } from '../../kit/buttons';
import type { PageFolder } from '../../kit/host';
import { languageName } from '../../kit/languages';

interface LanguageMenuProps {
  folder: PageFolder;
  revision: number;
  item: Item | undefined;
  choose(language: string): void;
}

/** The language that the view captions in, where there is a choice. */
export function LanguageMenu({ folder, revision, item, choose }: LanguageMenuProps) {
  const known = ofKind(useAttributes(folder, revision), 'language').map(({ name }) => name);
  const own = [
    ...Object.keys(item?.languages ?? {}),
    ...(item?.language === undefined ? [] : [item.language]),
  ];
  const languages = [...new Set([...known, ...own])];
  if (languages.length < 2) return null;
  return (
    <Menu
      label="Language"
      value={item?.language ?? languages[0]}
      options={languages.map((language) => [language, languageName(language)])}
      onChange={choose}
    />
  );
}
