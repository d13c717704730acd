import type { Finding } from '../../protocol/audit';
import type { Figure } from '../../protocol/sentences';
import type { EngineClient } from '../engine-clients';

/** A finding quotes only the start of a very long address. */
export const isAbout = ({ other = '' }: Finding, { image }: Figure) =>
  other.endsWith('…') ? image.startsWith(other.slice(0, -1)) : image === other;

/** The figures of a text whose alt text is at fault, in order, without those whose finding was dismissed. */
export async function faultyFigures({ engine }: EngineClient, path: string, text: string) {
  const [figures, findings] = await Promise.all([engine.figures(path, text), engine.auditPage(path, text)]);
  return figures.flatMap((figure) => {
    const finding =
      figure.fault && findings.find((each) => each.line === figure.line && isAbout(each, figure));
    return finding ? { figure, finding } : [];
  });
}
