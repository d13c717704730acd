import { tally } from '../../captions/grouping';

/**
 * The priors on the topics of a document and on the terms of a topic. Chosen on synthetic collections of two
 * themes, where a higher α or a lower β left visual terms with the words of the wrong theme.
 */
const ALPHA = 0.01;
const BETA = 0.1;
const SWEEPS = 40;

/**
 * Latent Dirichlet allocation by collapsed Gibbs sampling (Griffiths and Steyvers), from a fixed seed.
 * Returns P(term | topic), with a row for each term.
 */
export function sampleTopics(documents: number[][], terms: number, topics: number): Float32Array {
  let seed = 1;
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    return (seed >>> 0) / 2 ** 32;
  };
  const ofTerm = new Int32Array(terms * topics);
  const ofDocument = new Int32Array(documents.length * topics);
  const sizes = new Int32Array(topics);
  const inverseSizes = new Float64Array(topics).fill(1 / (terms * BETA));
  const count = (document: number, term: number, topic: number, change: number) => {
    ofTerm[term * topics + topic] += change;
    ofDocument[document * topics + topic] += change;
    sizes[topic] += change;
    inverseSizes[topic] = 1 / (sizes[topic] + terms * BETA);
  };
  const cumulative = new Float64Array(topics);
  const draw = (document: number, term: number) => {
    let total = 0;
    for (let topic = 0; topic < topics; topic++) {
      const inTopic = (ofTerm[term * topics + topic] + BETA) * inverseSizes[topic];
      total += inTopic * (ofDocument[document * topics + topic] + ALPHA);
      cumulative[topic] = total;
    }
    const target = random() * total;
    let topic = 0;
    while (cumulative[topic] < target) topic++;
    return topic;
  };
  const assigned = documents.map((tokens) => new Uint16Array(tokens.length));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    documents.forEach((tokens, document) => {
      const chosen = assigned[document];
      for (let place = 0; place < tokens.length; place++) {
        if (sweep > 0) count(document, tokens[place], chosen[place], -1);
        chosen[place] = draw(document, tokens[place]);
        count(document, tokens[place], chosen[place], 1);
      }
    });
  }
  return Float32Array.from(ofTerm, (times, cell) => (times + BETA) * inverseSizes[cell % topics]);
}

/** P(topic | document) for a new document, by expectation maximisation with the topics fixed. */
export function inferTopics(likelihoods: Float32Array, topics: number, tokens: number[]): Float64Array {
  const counts = tally(tokens);
  let shares = new Float64Array(topics).fill(1 / topics);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const expected = new Float64Array(topics).fill(ALPHA);
    for (const [term, times] of counts) {
      const weight = times / probabilityOf(term, likelihoods, shares);
      for (let topic = 0; topic < topics; topic++)
        expected[topic] += weight * shares[topic] * likelihoods[term * topics + topic];
    }
    shares = expected.map((times) => times / (tokens.length + topics * ALPHA));
  }
  return shares;
}

/** Σ P(term | topic) P(topic | document) */
export function probabilityOf(term: number, likelihoods: Float32Array, shares: Float64Array): number {
  let total = 0;
  for (let topic = 0; topic < shares.length; topic++)
    total += shares[topic] * likelihoods[term * shares.length + topic];
  return total;
}
