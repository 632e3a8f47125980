import { type ReactNode, useMemo } from 'react';
import { columnsOf } from '../../formats/csv';
import type { ChosenColumns } from '../../formats/csvHeader';
import type { Problem } from '../../problem/problem';

interface Props {
  fileName: string;
  text: string;
  problem: Problem;
  chosen: ChosenColumns;
  onChange: (chosen: ChosenColumns) => void;
}

/** A choice for each coordinate and unknown, unless the header leaves none to make. */
export function ColumnPicker({ fileName, text, problem, chosen, onChange }: Props): ReactNode {
  const { headings, places } = useMemo(() => columnsOf(text, problem, chosen), [text, problem, chosen]);
  if (places.size === headings.length && Object.keys(chosen).length === 0) return null;
  // By heading where that is enough, so that the choice suits a corrected file whose columns have moved.
  const values = headings.map((heading, k) =>
    /\D/.test(heading) && headings.indexOf(heading) === headings.lastIndexOf(heading) ? heading : String(k + 1),
  );
  return (
    <div className="row columns" role="group" aria-label={`Columns of ${fileName}`}>
      {[...problem.coordinates.map(({ name }) => name), ...problem.unknowns].map((name) => (
        <label key={name} aria-description={`The column of the file that holds ${name}.`}>
          <i>{name}</i> is
          <select
            aria-label={`Column for ${name}`}
            value={values[places.get(name) ?? -1] ?? ''}
            onChange={({ target }) => onChange({ ...chosen, [name]: target.value })}
          >
            <option value="">
              {problem.unknowns.includes(name) && problem.unknowns.length > 1 ? 'not given' : 'choose…'}
            </option>
            {headings.map((heading, k) => (
              <option key={k} value={values[k]}>
                {values[k] === heading ? heading : `${heading} column ${k + 1}`}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
