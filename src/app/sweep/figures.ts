/** A sweep's numbers as the page writes them. */
import type { Row } from '../../sweep/report';
import { type Measure, MEASURES, medianOf } from '../../sweep/statistics';
import { count, scientific } from '../ui/format';

export function measureText(value: number | null, measure: Measure): string {
  if (value === null || value === Infinity) return value ? 'diverged' : '–';
  if (measure === 'iterations') return count(value);
  return measure === 'seconds' || measure === 'fluctuation' ? value.toFixed(2) : scientific(value);
}

export const medianText = ({ runs }: Row, measure: Measure): string => measureText(medianOf(runs, measure), measure);

export const opensMedian = (measure: Measure): string =>
  `Opens the seed with the median ${MEASURES[measure]} in the playground, beside its baseline.`;
