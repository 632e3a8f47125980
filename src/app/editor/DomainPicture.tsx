import { type ReactNode, useMemo } from 'react';
import { planeOf } from '../../problem/geometry';
import type { Points, Problem, Samples } from '../../problem/problem';
import { randomStream } from '../../problem/random';
import { samplePoints } from '../../problem/sampling';
import { axisOf } from '../fields/layers';
import { Dots, type DotSet } from '../plot/Dots';
import { DotKey } from '../plot/Legend';
import { Plot } from '../plot/Plot';
import { padded } from '../plot/ranges';

const MOST_SAMPLES = 2000;

const colourOf = (term: number): string => (term === 0 ? 'line-strong' : `run-${(term - 1) % 6}`);

/** The domain by its points, with a colour for each term. Beyond two coordinates it is seen along the others. */
export function DomainPicture({ problem, data }: { problem: Problem; data?: Samples }): ReactNode {
  const dimension = problem.coordinates.length;
  const [across, up] = useMemo(() => (dimension > 2 ? planeOf(problem) : [0, 1]), [problem, dimension]);
  const sets = useMemo(() => {
    const dots = ({ coordinates, count }: Points, colour: string, size: number, height: number): DotSet => ({
      xs: coordinates[across].subarray(0, MOST_SAMPLES),
      ys: coordinates[up] ?? new Float64Array(count).fill(height),
      colour,
      size,
    });
    const terms = problem.terms.flatMap(({ region }, k) => {
      const faces = 'axis' in region && region.axis !== across && region.axis !== up;
      const points = samplePoints(
        problem,
        region,
        (k === 0 || faces ? 400 : 90) / (dimension === 1 ? 10 : 1),
        'latin-hypercube',
        randomStream(0, 'picture', k),
      );
      const partners =
        region.kind === 'periodic' &&
        points.coordinates.with(
          region.axis,
          new Float64Array(points.count).fill(problem.coordinates[region.axis].upper),
        );
      const size = k === 0 || faces ? 3 : dimension === 1 ? 9 : 5;
      return [points, ...(partners ? [{ ...points, coordinates: partners }] : [])].map((each) =>
        dots(each, colourOf(k), size, 0),
      );
    });
    return data ? [...terms, dots(data.points, 'highlight-line', 6, 0.5)] : terms;
  }, [problem, data, dimension, across, up]);
  const [x, y] = [across, up].map((axis) => {
    if (axis >= dimension) return { name: '', range: [-1, 1] as [number, number], bare: true };
    const { name, range } = axisOf(problem, axis);
    return { name, range: padded(range, 0.04) };
  });
  const aspect =
    dimension === 1 ? 5 : problem.shapes.length > 0 ? (x.range[1] - x.range[0]) / (y.range[1] - y.range[0]) : 1.6;
  return (
    <figure className="domain">
      <div style={{ aspectRatio: Math.min(5, Math.max(0.5, aspect)) }}>
        <Plot label="The domain and its points" {...{ x, y }} under={(area) => <Dots {...{ sets, area }} />} />
      </div>
      <figcaption className="legend">
        {problem.terms.map(({ name }, k) => (
          <DotKey key={name} colour={`var(--${colourOf(k)})`}>
            {name}
          </DotKey>
        ))}
        {data && <DotKey colour="var(--highlight-line)">your samples</DotKey>}
      </figcaption>
    </figure>
  );
}
