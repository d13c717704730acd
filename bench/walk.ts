import { DEFAULT_EPSILON, type MixedMediaGraph, type Node, type Walk } from '../src/graph';
import { readCorel5k } from './corel5k-data';
import { printTable } from './markdown';
import { runPeer } from './peer';
import { paperGraph } from './walk-graph';

const RESTART = 0.8;
const TOP = 10;
const EPSILONS = [100 * DEFAULT_EPSILON, 10 * DEFAULT_EPSILON, DEFAULT_EPSILON];

interface Run {
  /** One for each seed. */
  milliseconds: number[];
  /** For each seed, the mass of each term. */
  termMass: number[][];
}

/** Times a walk from each test picture of Corel5k, beside igraph's on the same graph. */
export async function walk({ data }: { data: string }): Promise<void> {
  const pictures = readCorel5k(data);
  const graph = await paperGraph(pictures);
  const regions = graph.pending;
  const start = performance.now();
  graph.link();
  const seconds = (performance.now() - start) / 1000;
  const links = linksOf(graph);
  console.log(
    `${graph.size} nodes, ${links.length} links; ${regions} regions linked in ${seconds.toFixed(1)} s`,
  );

  const terms = [...graph.tokens('terms')];
  const seeds = pictures.flatMap(({ file, split }) =>
    split === 'test' ? (graph.objectNode(file) ?? []) : [],
  );
  const exact = runIgraph({ size: graph.size, links, seeds, terms, restart: RESTART });
  const rows = [
    { solver: `igraph ${exact.version}`, run: exact },
    ...EPSILONS.map((epsilon) => ({
      solver: `push, ε = ${epsilon.toExponential(0)}${epsilon === DEFAULT_EPSILON ? ' (default)' : ''}`,
      run: runPush(graph, seeds, terms, epsilon),
    })),
  ];
  printTable<{ solver: string; run: Run }>(
    '\nOne walk',
    [
      { heading: `${seeds.length} walks`, cell: ({ solver }) => solver },
      { heading: 'Median ms', align: 'right', cell: ({ run }) => median(run).toFixed(3) },
      { heading: 'Speed', align: 'right', cell: ({ run }) => `${(median(exact) / median(run)).toFixed(0)}x` },
      {
        heading: 'Top ten terms',
        align: 'right',
        cell: ({ run }) => `${(100 * recall(run, exact)).toFixed(1)}%`,
      },
    ],
    rows,
  );
}

function linksOf(graph: MixedMediaGraph): [Node, Node][] {
  const links: [Node, Node][] = [];
  for (let node = 0; node < graph.size; node++) {
    graph.forEachLink(node, (target) => {
      if (node < target) links.push([node, target]);
    });
  }
  return links;
}

function runIgraph(problem: object): Run & { version: string } {
  // One thread, like ours. On a busy machine igraph's threads wait for each other, which would flatter us.
  return runPeer('igraph_walk.py', JSON.stringify(problem), { OMP_NUM_THREADS: '1' });
}

function runPush(graph: MixedMediaGraph, seeds: Node[], terms: Node[], epsilon: number): Run {
  const walkFrom = (seed: Node) => graph.walk([[seed, 1]], { restart: RESTART, epsilon });
  const milliseconds = seeds.map((seed) => {
    const start = performance.now();
    walkFrom(seed);
    return performance.now() - start;
  });
  return { milliseconds, termMass: seeds.map((seed) => massAt(terms, walkFrom(seed))) };
}

function massAt(terms: Node[], { nodes, mass }: Walk): number[] {
  const byNode = new Map([...nodes].map((node, index) => [node, mass[index]]));
  return terms.map((term) => byNode.get(term) ?? 0);
}

function median({ milliseconds }: Run): number {
  return milliseconds.toSorted((a, b) => a - b)[milliseconds.length >> 1];
}

/** The share of the exact top terms that are among the run's. */
function recall(run: Run, exact: Run): number {
  const top = (mass: number[]) => [...mass.keys()].sort((a, b) => mass[b] - mass[a]).slice(0, TOP);
  const found = exact.termMass.flatMap((mass, seed) => {
    const ours = top(run.termMass[seed]);
    return top(mass).filter((term) => ours.includes(term));
  });
  return found.length / (TOP * exact.termMass.length);
}
