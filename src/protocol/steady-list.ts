/** A list that the user's hand is on: its rows keep their places, and terms that have come since follow them. */
export function keepingPlaces<Row extends { term: string }>(shown: Row[], fresh: Row[]): Row[] {
  return [...new Map([...shown, ...fresh].map((row) => [row.term, row])).values()];
}
