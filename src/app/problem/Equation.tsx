import './problem.css';
import type { ReactNode } from 'react';
import type { Problem } from '../../problem/problem';
import { short, subscripted } from '../ui/format';
import { Tex } from '../ui/Tex';

/** The problem as it would stand on a blackboard. */
export function Equation({ problem, label = 'Equation' }: { problem: Problem; label?: string }): ReactNode {
  const { title, terms, coordinates, definitions } = problem;
  const [equation, ...conditions] = terms;
  const ranges = coordinates.map(({ lower, upper }) => `[${short(lower)}, ${short(upper)}]`);
  const names = coordinates.map(({ name }) => subscripted(name));
  const domain =
    coordinates.length > 3 && new Set(ranges).size === 1
      ? `${names[0]} … ${names.at(-1)} ∈ ${ranges[0]}`
      : names.map((name, axis) => `${name} ∈ ${ranges[axis]}`).join(', ');
  return (
    <section className="card equation" aria-label={label} tabIndex={0}>
      <div>
        <h2>{title}</h2>
        <p className="caption">{domain}</p>
      </div>
      <div className={`lines ${equation.tex.length > 1 ? 'system' : ''}`}>
        {equation.tex.map((line, index) => (
          <Tex key={index}>{line}</Tex>
        ))}
      </div>
      <dl>
        {conditions.map(({ name, tex }, index) => (
          <div key={index}>
            <dt className="caption">{name.replace('= -', '= −')}</dt>
            <dd>
              <Tex>{tex.join(',\\; ')}</Tex>
            </dd>
          </div>
        ))}
        {definitions.length > 0 && (
          <div>
            <dt className="caption">where</dt>
            <dd className="definitions">
              {definitions.map((line, index) => (
                <Tex key={index}>{line}</Tex>
              ))}
            </dd>
          </div>
        )}
      </dl>
    </section>
  );
}
