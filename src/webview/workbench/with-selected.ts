/**
 * What matches a filter now, and in their old places the selected pictures that have ceased to. Otherwise a
 * selection of `uncaptioned` pictures would vanish at the first of the keywords that are being typed for it.
 */
export function withSelected(matching: string[], before: string[], selected: string[], all: string[]) {
  if (selected.length === 0) return matching;
  const [matches, isSelected, exists] = [matching, selected, all].map((files) => new Set(files));
  const files: string[] = [];
  let taken = 0;
  for (const file of before) {
    if (matches.has(file)) files.push(matching[taken++]);
    else if (isSelected.has(file) && exists.has(file)) files.push(file);
  }
  return files.concat(matching.slice(taken));
}
