/** What the discriminator makes of the labelled samples, of the generator's, and of every value along the cut. */
import type { Points, Samples } from '../problem/problem';
import { settle } from '../train/settle';
import type { AdversaryPicture } from './picture';
import { cellCentre, type Slice } from './slice';

/** Evaluates a network at the snapshot being drawn. `role` names the probe. */
export type Evaluate = (role: string, points: Points) => Promise<Float32Array[]>;

/** Holds the values with a margin. Its ends are round, so that it stays put while the generator wobbles. */
function rangeAround(columns: ArrayLike<number>[]): [number, number] {
  const values = columns.flatMap((column) => Array.from(column)).filter(Number.isFinite);
  const lowest = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const highest = values.reduce((a, b) => Math.max(a, b), lowest);
  const step = 2 ** Math.floor(Math.log2((highest - lowest || 1) / 4));
  return [Math.floor(lowest / step - 0.5) * step, Math.ceil(highest / step + 0.5) * step];
}

function joined(count: number, columns: ArrayLike<number>[], at: (cell: number) => number): Points {
  const spread = (column: ArrayLike<number>): Float64Array => new Float64Array(count).map((_, n) => column[at(n)]);
  return { count, coordinates: columns.map(spread) };
}

export async function adversaryPicture(
  generator: Evaluate,
  discriminator: Evaluate,
  labelled: Samples,
  cut: Slice,
  field: number,
): Promise<AdversaryPicture> {
  const unknowns = labelled.values.length;
  const unknown = field < unknowns ? field : 0;
  const { count, coordinates } = labelled.points;
  const { columns } = cut;
  const [atLabels, onCut] = await settle([generator('labels', labelled.points), generator('ridge', cut.points)]);
  const generatedValues = atLabels.slice(0, unknowns);

  // A sample that leaves an unknown out takes the generator's value for it.
  const realValues = labelled.values.map((given, index) =>
    given.map((value, n) => (Number.isNaN(value) ? generatedValues[index][n] : value)),
  );
  const samples = (values: ArrayLike<number>[]): Points => joined(count, [...coordinates, ...values], (n) => n);

  const valueRange = rangeAround([
    realValues[unknown],
    generatedValues[unknown],
    onCut[unknown].filter((_, cell) => cut.inside[cell]),
    cut.reference?.[unknown].filter((_, cell) => cut.inside[cell]) ?? [],
  ]);
  const rows = Math.ceil((columns * 2) / 3);
  const plane = joined(columns * rows, [...cut.points.coordinates, ...onCut.slice(0, unknowns)], (n) => n % columns);
  const heights = plane.coordinates[coordinates.length + unknown];
  for (let row = 0; row < rows; row++)
    heights.fill(cellCentre(valueRange, rows, row), row * columns, (row + 1) * columns);

  const [[real], [generated], [outputs]] = await settle([
    discriminator('samples', samples(realValues)),
    discriminator('samples', samples(generatedValues)),
    discriminator('landscape', plane),
  ]);
  const values = outputs.map((output, cell) => (cut.inside[cell % columns] ? output : NaN));
  return { real, generated, generatedValues, landscape: { columns, rows, values }, unknown, valueRange };
}
