import type { ReactNode } from 'react';
import type { RunInputs } from '../../experiment/effect';
import { usesLabels } from '../../train/settings';
import { Button } from '../ui/Button';
import { count } from '../ui/format';
import { editScoped } from './scope';

/** Stands in for J where a file or the user's clicks decide how many samples there are. */
export function SampleSource({ runs }: { runs: RunInputs[] }): ReactNode {
  const labelled = runs.filter(({ settings }) => usesLabels(settings));
  const data = labelled.find((run) => run.data)?.data;
  if (data)
    return (
      <p className="caption">
        J = {count(data.points.count)}, from {data.file ?? 'your file'}.
      </p>
    );
  const counts = new Set(labelled.flatMap(({ settings }) => settings.labelPoints?.length ?? []));
  return (
    counts.size > 0 && (
      <div className="row sample-source">
        <span>J = {[...counts].map(count).join(' or ')}, placed by you</span>
        <Button
          help="Forgets the samples that you placed, and draws as many at random."
          onClick={() => editScoped(() => ({ labelPoints: null }))}
        >
          Draw at random
        </Button>
      </div>
    )
  );
}
