/** What each method does. `program.ts` and the PyTorch export build an iteration from these abilities alone. */

export type Method = 'pinn' | 'pinn+data' | 'pinn+pw' | 'ga-pinn' | 'ga-pinn+pw' | 'dgm';

interface MethodEntry {
  label: string;
  /** Where labelled samples enter: as one more term of the loss, or through a discriminator. */
  labels: 'none' | 'loss' | 'discriminator';
  pointWeights: boolean;
  /** Draws a fresh batch of points at every iteration. */
  freshPoints: boolean;
  /** Null if it minimises one fixed sum of squares. Otherwise why not, to follow the name of an optimiser. */
  notLeastSquares: string | null;
}

const adversarial = (name: Method): string =>
  `minimises a sum of squares, and the adversarial losses of ${name} are not one`;

// prettier-ignore
export const METHODS: Record<Method, MethodEntry> = {
  pinn: { label: 'PINN', labels: 'none', pointWeights: false, freshPoints: false, notLeastSquares: null },
  'pinn+data': { label: 'PINN + data', labels: 'loss', pointWeights: false, freshPoints: false, notLeastSquares: null },
  'pinn+pw': { label: 'PINN + PW', labels: 'none', pointWeights: true, freshPoints: false, notLeastSquares: null },
  'ga-pinn': { label: 'GA-PINN', labels: 'discriminator', pointWeights: false, freshPoints: false,
    notLeastSquares: adversarial('ga-pinn') },
  'ga-pinn+pw': { label: 'GA-PINN + PW', labels: 'discriminator', pointWeights: true, freshPoints: false,
    notLeastSquares: adversarial('ga-pinn+pw') },
  dgm: { label: 'DGM', labels: 'none', pointWeights: false, freshPoints: true,
    notLeastSquares: 'would fit each small batch of dgm exactly and forget the one before' },
};

export const METHOD_NAMES = Object.keys(METHODS) as Method[];
