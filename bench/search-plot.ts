interface Curve {
  label: string;
  /** From 0 to 1, for each round. */
  precisions: number[];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 380, 60, 460, 36, 330];
/** Mid-tones, which read on light and dark pages alike. */
const INK = '#7d8590';
const COLOURS = ['#2f81f7', '#2f81f7', '#d9730d', '#d9730d', '#2da44e', '#a371f7', '#db61a2', INK];
const LABEL_HEIGHT = 16;

/** Precision by round as SVG, with each curve named at its end. */
export function precisionPlot(title: string, curves: Curve[]): string {
  const rounds = curves[0].precisions.length;
  const x = (round: number) => Math.round(LEFT + ((RIGHT - LEFT) * round) / (rounds - 1));
  const y = (precision: number) => Math.round(BOTTOM - (BOTTOM - TOP) * precision);
  const text = (left: number, top: number, words: string, anchor = 'start', fill = INK) =>
    `<text x="${left}" y="${top + 4}" text-anchor="${anchor}" fill="${fill}">${words}</text>`;

  const grid = [0, 0.2, 0.4, 0.6, 0.8, 1].flatMap((level) => [
    `<path d="M${LEFT} ${y(level)}H${RIGHT}" stroke="${INK}" opacity="0.3"/>`,
    text(LEFT - 10, y(level), level.toFixed(1), 'end'),
  ]);
  const ticks = curves[0].precisions.map((_, round) =>
    text(x(round), BOTTOM + 20, `Round ${round + 1}`, 'middle'),
  );

  let labelTop = 0;
  const lines = curves
    .map((curve, index) => ({ ...curve, index, end: y(curve.precisions[rounds - 1]) }))
    .sort((a, b) => a.end - b.end)
    .flatMap(({ label, precisions, index, end }) => {
      labelTop = Math.max(end, labelTop + LABEL_HEIGHT);
      const colour = COLOURS[index];
      const points = precisions.map((precision, round) => `${x(round)},${y(precision)}`).join(' ');
      const dashes = colour === COLOURS[index - 1] ? ' stroke-dasharray="6 4"' : '';
      return [
        `<polyline points="${points} ${RIGHT + 4},${end}" fill="none" stroke="${colour}" stroke-width="2"${dashes}/>`,
        `<path d="M${RIGHT + 6} ${end}L${RIGHT + 24} ${labelTop}" stroke="${colour}" opacity="0.5"/>`,
        text(RIGHT + 28, labelTop, label, 'start', colour),
      ];
    });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title>`,
    text(LEFT, 14, title),
    ...grid,
    ...ticks,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
