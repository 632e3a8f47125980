/** Draws any view of any moment of one run. One call at a time. */
import type { Engine } from '../../engine/contract';
import type { Points } from '../../problem/problem';
import { fieldProbe, residualProbe, verdictProbe } from '../../train/probe';
import type { Setup } from '../../train/setup';
import type { Weights } from '../../train/state';
import type { Moment } from '../moment';
import { settle } from '../settle';
import { adversaryPicture, type Evaluate } from './adversary';
import type { AdversaryPicture, Grid, Picture, TermPicture, View } from './picture';
import { Probes } from './probes';
import { fitView, gridOf, referenceGrid, type Slices } from './slice';

/** `coarse` keeps up with training; `fine` is for a picture that stands still. */
export type Quality = 'coarse' | 'fine';

/** Cells along a side. `work` bounds the field's cells × weights, so a very large network gets smaller grids. */
const SIDES = {
  coarse: { field: 80, residual: 48, landscape: 48, work: 2e8 },
  fine: { field: 192, residual: 128, landscape: 96, work: 1e9 },
};
const MIN_SIDE = 16;
const LINE_CELLS = 256;

export type Drawing = Pick<Picture, 'prediction' | 'reference' | 'residual' | 'cut' | 'terms' | 'adversary'>;

function sumOfSquares(components: Float32Array[]): Float32Array {
  const sum = new Float32Array(components[0].length);
  for (const component of components) for (let n = 0; n < sum.length; n++) sum[n] += component[n] ** 2;
  return sum;
}

export class Painter {
  private readonly probes = new Probes();

  constructor(
    private readonly engine: Engine,
    private readonly setup: Setup,
    private readonly slices: Slices,
  ) {}

  /** The parts are evaluated together, so that a GPU's read-backs overlap. */
  async draw({ weights, terms }: Moment, asked: View, quality: Quality): Promise<Drawing> {
    const view = fitView(this.setup.problem, asked);
    const sides = SIDES[quality];
    const share = Math.min(1, Math.sqrt(sides.work / weights.generator.length) / sides.field);
    const fewer = (side: number): number => Math.max(MIN_SIDE, Math.round(side * share));
    const planar = (side: number): number => (view.axes[0] === view.axes[1] ? LINE_CELLS : fewer(side));

    const [field, line, residual, adversary, termPictures] = await settle([
      this.field(`field ${quality}`, weights, view, view.axes, planar(sides.field)),
      this.field('cut', weights, view, [view.cutAxis, view.cutAxis], LINE_CELLS),
      view.residual ? this.residual(`residual ${quality}`, weights, view, planar(sides.residual)) : null,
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

  dispose(): void {
    this.probes.dispose();
  }

  private generator(weights: Weights): Evaluate {
    return (role, points) =>
      this.probes.evaluate(role, (at) => fieldProbe(this.engine, this.setup, at), points, weights);
  }

  private discriminator(weights: Weights): Evaluate {
    return (role, points) =>
      this.probes.evaluate(role, (at) => verdictProbe(this.engine, this.setup, at), points, weights);
  }

  private residuals(weights: Weights, term: number): Evaluate {
    return (role, points) =>
      this.probes.evaluate(role, (at) => residualProbe(this.engine, this.setup, term, at), points, weights);
  }

  private async field(
    role: string,
    weights: Weights,
    view: View,
    axes: View['axes'],
    side: number,
  ): Promise<{ points: Points; prediction: Grid; reference: Grid | null }> {
    const slice = await this.slices.get(this.setup, axes, view.through, side);
    const fields = await this.generator(weights)(role, slice.points);
    return {
      points: slice.points,
      prediction: gridOf(slice, fields[view.field]),
      reference: referenceGrid(slice, view.field),
    };
  }

  private async residual(role: string, weights: Weights, view: View, side: number): Promise<Grid> {
    const slice = await this.slices.get(this.setup, view.axes, view.through, side, false);
    const components = await this.residuals(weights, 0)(role, slice.points);
    return gridOf(slice, components.length === 1 ? components[0] : sumOfSquares(components).map(Math.sqrt));
  }

  private async term(weights: Weights, term: Moment['terms'][number], index: number): Promise<TermPicture> {
    const components = await this.residuals(weights, index)(`term ${index}`, term.points);
    return { ...term, squaredResiduals: sumOfSquares(components) };
  }

  private async adversary(weights: Weights, view: View, side: number): Promise<AdversaryPicture | null> {
    const { labelled } = this.setup;
    if (!weights.discriminator || !labelled) return null;
    const cut = await this.slices.get(this.setup, [view.cutAxis, view.cutAxis], view.through, side);
    return adversaryPicture(this.generator(weights), this.discriminator(weights), labelled, cut, view.field);
  }
}
