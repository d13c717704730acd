import { isAt } from '../../protocol/audit';
import type { EngineClient } from '../engine-clients';

/** The figures of a text whose alt text is at fault, in order, without those whose finding was dismissed. */
export async function faultyFigures({ engine }: EngineClient, path: string, text: string) {
  const [figures, findings] = await Promise.all([engine.figures(path, text), engine.auditPage(path, text)]);
  return figures.flatMap((figure) => {
    const finding = findings.find((each) => isAt(each, figure));
    return finding ? { figure, finding } : [];
  });
}
