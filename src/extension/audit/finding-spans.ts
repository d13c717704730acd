import type { Finding } from '../../protocol/audit';
import type { Engine } from '../../protocol/engine';

interface PlacedFinding {
  finding: Finding;
  /** Offsets in the text: of the keyword concerned, or both at the caption's end. */
  start: number;
  end: number;
}

/** The findings of the caption in a sidecar's text. `isPlain` if the text holds nothing but the caption. */
export async function findingsIn(
  engine: Engine,
  path: string,
  text: string,
  isPlain: boolean,
): Promise<PlacedFinding[]> {
  const item = await engine.focus(path);
  if (!item) return [];
  const { file, language, captionFiles } = item;
  if (language !== undefined && !captionFiles.includes(path)) return [];
  const subject = language === undefined ? file : path;
  const findings = (await engine.auditItem(subject, text)).filter(
    (finding) => language === undefined || finding.path === path,
  );
  if (findings.length === 0) return [];
  const { keywords } = await engine.item(file, text, language);
  const terms = (await engine.lookUp(keywords, subject)).map(({ term }) => term);

  /** The same letters may also stand inside another keyword, a sentence or markup. */
  async function spanOf(keyword: string | undefined) {
    if (!keyword) return undefined;
    for (let at = text.indexOf(keyword); at >= 0; at = text.indexOf(keyword, at + 1)) {
      const found = await engine.keywordAt(path, text, at);
      if (found?.start === at && found.end === at + keyword.length) return { start: at, end: found.end };
    }
    return undefined;
  }

  const end = (isPlain ? undefined : await spanOf(keywords.at(-1)))?.end ?? text.trimEnd().length;
  return Promise.all(
    findings.map(async (finding) => {
      const { term = '' } = finding;
      const keyword = keywords.includes(term) ? term : keywords[terms.indexOf(term)];
      return { finding, ...((await spanOf(keyword)) ?? { start: end, end }) };
    }),
  );
}
