/** DINOv2 as published, with nothing folded, turned or rounded, for a network with one head. */
import { resampling } from '../../src/models/dinov2/grid';

const range = (length: number) => Array.from({ length }, (_, at) => at);
const sum = (length: number, term) => range(length).reduce((total, at) => total + term(at), 0);
/** x times the normal distribution's integral up to x, by the midpoint rule. */
const gelu = (x) =>
  x *
  (0.5 +
    ((x / 50) * sum(50, (step) => Math.exp(-((((step + 0.5) * x) / 50) ** 2) / 2))) / Math.sqrt(2 * Math.PI));

export function plainTokens(tensors, pixels, { columns, rows }): number[][] {
  const read = (name) => tensors[name].values;
  const linear = (name) => (x) =>
    [...read(`${name}.bias`)].map(
      (bias, row) => bias + sum(x.length, (at) => read(`${name}.weight`)[row * x.length + at] * x[at]),
    );
  const norm = (name) => (x) => {
    const mean = sum(64, (at) => x[at]) / 64;
    const deviation = Math.sqrt(sum(64, (at) => (x[at] - mean) ** 2) / 64 + 1e-6);
    return x.map(
      (value, at) => ((value - mean) / deviation) * read(`${name}.weight`)[at] + read(`${name}.bias`)[at],
    );
  };

  const positions = read('embeddings.position_embeddings');
  const [across, down] = [resampling(columns), resampling(rows)];
  const patches = range(columns * rows).map((cell) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const patch = range(588).map((at) => {
      const [channel, y, x] = [Math.floor(at / 196), Math.floor(at / 14) % 14, at % 14];
      const level = pixels[((row * 14 + y) * columns * 14 + column * 14 + x) * 3 + channel] / 255;
      return (level - [0.485, 0.456, 0.406][channel]) / [0.229, 0.224, 0.225][channel];
    });
    const position = (axis) =>
      sum(
        37,
        (y) =>
          down[row * 37 + y] *
          sum(37, (x) => across[column * 37 + x] * positions[(1 + y * 37 + x) * 64 + axis]),
      );
    return linear('embeddings.patch_embeddings.projection')(patch).map(
      (value, axis) => value + position(axis),
    );
  });

  let tokens = [[...read('embeddings.cls_token')].map((value, axis) => value + positions[axis]), ...patches];
  const add = (changes, scale) =>
    tokens.map((token, at) => token.map((value, axis) => value + read(scale)[axis] * changes[at][axis]));
  for (const block of ['encoder.layer.0', 'encoder.layer.1']) {
    const [queries, keys, values] = ['query', 'key', 'value'].map((name) =>
      tokens.map(norm(`${block}.norm1`)).map(linear(`${block}.attention.attention.${name}`)),
    );
    const attended = queries.map((query) => {
      const shares = keys.map((key) => Math.exp(sum(64, (at) => query[at] * key[at]) / 8));
      return range(64).map(
        (axis) =>
          sum(keys.length, (at) => shares[at] * values[at][axis]) / sum(keys.length, (at) => shares[at]),
      );
    });
    tokens = add(attended.map(linear(`${block}.attention.output.dense`)), `${block}.layer_scale1.lambda1`);
    const hidden = tokens.map(norm(`${block}.norm2`)).map(linear(`${block}.mlp.fc1`));
    tokens = add(
      hidden.map((token) => linear(`${block}.mlp.fc2`)(token.map(gelu))),
      `${block}.layer_scale2.lambda1`,
    );
  }
  return tokens.map(norm('layernorm'));
}
