/** Draws a term among its related terms. */

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { RelatedTerm } from '../../../protocol/engine';
import { counted } from '../../../protocol/wording';
import { singleClick } from '../../kit/controls';
import { pointing } from '../../kit/gestures';
import { useViewport } from '../../kit/hooks';
import { noun } from '../../kit/media';
import { type Link, labelHeight, layOutMap, type Spot } from './map-layout';

/** A label with more letters than this is too wide in any script. */
const mostLetters = 60;
const letters = new Intl.Segmenter();
const canvas = document.createElement('canvas').getContext('2d');

/** A term cut to `room` pixels between whole letters. It is measured in bold, as the map's middle is drawn. */
function fitLabel(term: string, room: number): { label: string; width: number } {
  if (!canvas) return { label: term, width: room };
  canvas.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  const kept = Array.from(letters.segment(term), ({ segment }) => segment).slice(0, mostLetters);
  let label = term;
  while (canvas.measureText(label).width > room && kept.pop()) label = `${kept.join('').trimEnd()}…`;
  return { label, width: canvas.measureText(label).width };
}

const widestLabel = 150;
const steps: Record<string, number | undefined> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const clockwise = ({ x, y }: Spot) => Math.atan2(-x, y);

interface TermMapProps {
  /** The middle first, then its neighbours, the best first. */
  terms: RelatedTerm[];
  links: Link[];
  onWalk(term: string): void;
  onBack?(): void;
}

/** One tab stop: the arrow keys go round the neighbours, Enter walks to one, and Backspace walks back. */
export function TermMap({ terms, links, onWalk, onBack }: TermMapProps) {
  const { ref, width, height } = useViewport();
  const [centre, ...others] = useMemo(() => {
    const labelOf = (term: string) => fitLabel(term, Math.min(widestLabel, width / 4));
    return layOutMap(terms, links, { width, height, labelOf });
  }, [terms, links, width, height]);
  const spots = [centre, ...[...others].sort((a, b) => clockwise(a) - clockwise(b))];
  const spotOf = (term: string | undefined) => spots.find((spot) => spot.term === term);
  const [pointed, point] = useState<string>();
  const spokes = others.map(({ term }): Link => [centre.term, term]);
  const buttons = () => [...(ref.current?.querySelectorAll<SVGElement>('.spot') ?? [])];

  const hadFocus = document.hasFocus() && ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) buttons()[0].focus();
  }, [centre.term]);

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const step = event.altKey ? undefined : steps[event.key];
    const all = buttons();
    if (step) all.at((index + step) % all.length)?.focus();
    else if (event.key === 'Enter' || event.key === ' ') onWalk(spots[index].term);
    else if (event.key === 'Backspace') onBack?.();
    else return;
    event.preventDefault();
  }

  function lines(pairs: Link[], kind: string) {
    return pairs.map((pair) => {
      const [a, b] = pair.map(spotOf);
      const lit = pair.some((term) => term === pointed && term !== centre.term) ? ' lit' : '';
      return a && b && <line key={pair.join('\n')} class={kind + lit} x1={a.x} y1={a.y} x2={b.x} y2={b.y} />;
    });
  }

  return (
    <div ref={ref} class="term-map">
      {/* biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset. */}
      <svg
        role="group"
        aria-label={`Terms related to ${centre.term}`}
        viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      >
        {lines(spokes, 'spoke')}
        {lines(links, 'link')}
        {spots.map((spot, index) => {
          const { term, label, count, x, y, radius } = spot;
          const rank = index > 0 ? `, number ${others.indexOf(spot) + 1} in closeness` : '';
          return (
            // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
            <g
              key={term}
              role="button"
              class="spot"
              tabindex={index === 0 ? 0 : -1}
              aria-current={index === 0}
              transform={`translate(${x} ${y})`}
              onClick={singleClick(() => onWalk(term))}
              onKeyDown={(event) => onKeyDown(event, index)}
              {...pointing(term, point)}
            >
              <title>{`${term}, ${counted(count, noun())}${rank}`}</title>
              <rect
                x={-spot.width / 2 - 2}
                y={-radius - 2}
                width={spot.width + 4}
                height={2 * radius + labelHeight + 3}
                rx={4}
              />
              <circle r={radius} />
              <text y={radius + labelHeight - 4}>{label}</text>
            </g>
          );
        })}
      </svg>
    </div>
  );
}
