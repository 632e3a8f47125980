/** Draws any view of any snapshot of one run. One call at a time. */
import type { Points } from '../problem/problem';
import { fieldProbe, residualProbe, discriminatorProbe } from '../train/probe';
import type { Setup } from '../train/setup';
import type { Snapshot, Weights } from '../train/state';
import { shownTerm } from './snapshot';
import { settle } from '../train/settle';
import { adversaryPicture, type Evaluate } from './adversary';
import type { BuildProbe, Evaluator } from '../train/evaluator';
import type { AdversaryPicture, Grid, Picture, TermPicture, View } from './picture';
import { fitView, gridOf, referenceGrid, type Slices } from './slice';

/** `coarse` keeps up with training; `fine` is for a picture that stands still. */
export type Quality = 'coarse' | 'fine';

/** Cells along a side. `work` bounds the field's cells × weights, so a very large network gets smaller grids. */
const SIDES = {
  coarse: { field: 80, residual: 40, landscape: 48, work: 2e8 },
  fine: { field: 192, residual: 128, landscape: 96, work: 1e9 },
};
const MIN_SIDE = 16;
const LINE_CELLS = 256;

export type Drawing = Pick<Picture, 'prediction' | 'reference' | 'residual' | 'cut' | 'terms' | 'adversary'>;

function sumOfSquares(components: Float32Array[]): Float64Array {
  const sum = new Float64Array(components[0].length);
  for (const component of components) for (let n = 0; n < sum.length; n++) sum[n] += component[n] ** 2;
  return sum;
}

export class Painter {
  /** Each role's latest result, which serves again if the view has changed around it or the run has stopped. */
  private readonly latest = new Map<string, { points: Points; weights: Weights; columns: Float32Array[] }>();

  constructor(
    private readonly networks: Evaluator,
    private readonly slices: Slices,
    private readonly setup: Setup,
  ) {}

  /** The parts are evaluated together, so that a GPU's read-backs overlap. */
  async draw({ weights, terms }: Snapshot, asked: View, quality: Quality): Promise<Drawing> {
    const view = fitView(this.setup.problem, asked);
    const sides = SIDES[quality];
    const share = Math.min(1, Math.sqrt(sides.work / weights.generator.length) / sides.field);
    const fewer = (side: number): number => Math.max(MIN_SIDE, Math.round(side * share));
    const planar = (side: number): number => (view.axes[0] === view.axes[1] ? LINE_CELLS : fewer(side));

    const [field, line, residual, adversary, termPictures] = await settle([
      this.field('field', weights, view, view.axes, planar(sides.field)),
      this.field('cut', weights, view, [view.cutAxis, view.cutAxis], LINE_CELLS),
      view.residual ? this.residual(weights, view, planar(sides.residual)) : null,
      this.adversary(weights, view, sides.landscape),
      settle(terms.map((term, index) => this.term(weights, term, index))),
    ]);
    const cut = {
      positions: line.points.coordinates[view.cutAxis],
      prediction: line.prediction.values,
      reference: line.reference?.values ?? null,
    };
    return { prediction: field.prediction, reference: field.reference, residual, cut, terms: termPictures, adversary };
  }

  private evaluator(build: BuildProbe, weights: Weights): Evaluate {
    return async (role, points) => {
      const known = this.latest.get(role);
      if (known?.points === points && known.weights === weights) return known.columns;
      const columns = await this.networks.evaluate(this.setup, role, build, points, weights);
      this.latest.set(role, { points, weights, columns });
      return columns;
    };
  }

  private residuals(weights: Weights, term: number): Evaluate {
    return this.evaluator((engine, setup, points) => residualProbe(engine, setup, term, points), weights);
  }

  private async field(
    role: string,
    weights: Weights,
    view: View,
    axes: View['axes'],
    side: number,
  ): Promise<{ points: Points; prediction: Grid; reference: Grid | null }> {
    const slice = await this.slices.get(this.setup, axes, view.through, side);
    const fields = await this.evaluator(fieldProbe, weights)(role, slice.points);
    return {
      points: slice.points,
      prediction: gridOf(slice, fields[view.field]),
      reference: referenceGrid(slice, view.field),
    };
  }

  private async residual(weights: Weights, view: View, side: number): Promise<Grid> {
    const slice = await this.slices.get(this.setup, view.axes, view.through, side, false);
    const components = await this.residuals(weights, 0)('residual', slice.points);
    return gridOf(
      slice,
      components.length === 1 ? components[0] : Float32Array.from(sumOfSquares(components), Math.sqrt),
    );
  }

  private async term(weights: Weights, whole: Snapshot['terms'][number], index: number): Promise<TermPicture> {
    const term = shownTerm(whole);
    const components = await this.residuals(weights, index)(`term ${index}`, term.points);
    return { ...term, squaredResiduals: sumOfSquares(components) };
  }

  private async adversary(weights: Weights, view: View, side: number): Promise<AdversaryPicture | null> {
    const { labelled } = this.setup;
    if (!weights.discriminator || !labelled) return null;
    const cut = await this.slices.get(this.setup, [view.cutAxis, view.cutAxis], view.through, side);
    return adversaryPicture(
      this.evaluator(fieldProbe, weights),
      this.evaluator(discriminatorProbe, weights),
      labelled,
      cut,
      view.field,
    );
  }
}
