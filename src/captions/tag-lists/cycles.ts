interface Visit {
  node: string;
  next: Iterator<string>;
  /** The node's place among those that are in no group yet, and the earliest such place that it leads to. */
  place: number;
  earliest: number;
}

/** The groups of nodes that all lead to each other: Tarjan's method, with a stack that a long chain cannot fill. */
export function cyclesIn(edges: ReadonlyMap<string, string[]>): string[][] {
  const cycles: string[][] = [];
  const places = new Map<string, number>();
  const open: string[] = [];
  const trail: Visit[] = [];
  const enter = (node: string) => {
    const place = open.push(node) - 1;
    places.set(node, place);
    trail.push({ node, next: (edges.get(node) ?? []).values(), place, earliest: place });
  };
  for (const [start, targets] of edges) {
    if (!places.has(start) && targets.some((target) => edges.has(target))) enter(start);
    while (trail.length > 0) {
      const visit = trail[trail.length - 1];
      const { done, value: target } = visit.next.next();
      if (!done) {
        if (places.has(target)) visit.earliest = Math.min(visit.earliest, places.get(target) as number);
        else if (edges.has(target)) enter(target);
        continue;
      }
      trail.pop();
      if (visit.earliest < visit.place) {
        const caller = trail[trail.length - 1];
        caller.earliest = Math.min(caller.earliest, visit.earliest);
        continue;
      }
      const group = open.splice(visit.place);
      for (const node of group) places.set(node, Number.POSITIVE_INFINITY);
      if (group.length > 1) cycles.push(group);
    }
  }
  return cycles;
}
