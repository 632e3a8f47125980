import { type ReactNode, useMemo } from 'react';
import { leadingMeasure, rowsOf, sweepTitle } from '../../sweep/report';
import { type Measure, MEASURES } from '../../sweep/statistics';
import { type Sweep, whySweepUnscored } from '../../sweep/sweep';
import { OPTIMIZERS } from '../../train/optimizers/table';
import { addressOf } from '../state/address';
import { attempt, getState } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { copy } from '../ui/copy';
import { Segmented } from '../ui/Segmented';
import { exportSweep } from './actions';
import { Bands } from './Bands';
import { Heatmap } from './Heatmap';
import { Progress } from './Progress';
import { ownRuns, useSweep } from './store';
import { Table } from './Table';

const HELP: Record<Measure, string> = {
  nrmse: 'Compares the relative error at the end.',
  loss: 'Compares the unweighted loss at the end.',
  maxError: 'Compares the largest error at any test point.',
  maxResidual: "Compares the equation's largest residual at any test point.",
  iterations: 'Compares the iterations to the stop level; a run that misses it counts at its budget.',
  seconds: 'Compares the training time.',
  fluctuation: 'Compares how far the loss stays above its lowest value so far; 1 is a loss that only falls.',
};

const copyLink = ({ data, reference }: Sweep): Promise<void> =>
  copy(
    addressOf(getState().sweepLink ?? ''),
    data || reference ? 'The link does not hold your data; the JSON file does.' : '',
  );

/** The sweep on show, as its runs come in. */
export function Report({ sweep }: { sweep: Sweep }): ReactNode {
  const all = useSweep((state) => state.finished);
  const finished = useMemo(() => ownRuns({ sweep, finished: all }), [sweep, all]);
  const rows = useMemo(() => rowsOf(sweep, finished), [sweep, finished]);
  const leading = leadingMeasure(rows.flatMap(({ runs }) => runs));
  const unscored = useMemo(() => whySweepUnscored(sweep), [sweep]);
  const offered = (Object.keys(MEASURES) as Measure[]).filter(
    (each) => leading === 'nrmse' || !['nrmse', 'maxError'].includes(each),
  );
  const measure = useSweep((state) => offered.find((each) => each === state.measure)) ?? leading;
  const optimizers = [...new Set(rows.map(({ settings }) => OPTIMIZERS[settings.optimizer].label))].join(', ');
  const tools = (
    <>
      <Button icon="link" help="Copies a link that sets up this sweep." onClick={() => attempt(() => copyLink(sweep))}>
        Copy link
      </Button>
      <Button icon="download" help="Saves a row for each run." onClick={() => exportSweep('csv')}>
        CSV
      </Button>
      <Button
        icon="download"
        help="Saves the sweep as the file that the command line reads and writes."
        onClick={() => exportSweep('json')}
      >
        JSON
      </Button>
    </>
  );
  return (
    <Card title="Sweep" className="sweep" lead={`${sweepTitle(sweep)}, with ${optimizers}.`} tools={tools}>
      <Progress sweep={sweep} done={finished.length} />
      {unscored && <p className="caption">{unscored}</p>}
      <div className="sweep-figures">
        <Bands {...{ sweep, rows }} />
        {sweep.axes.length === 2 && <Heatmap {...{ sweep, rows, measure }} />}
      </div>
      <div className="row">
        <h3>Compare on</h3>
        <Segmented
          label="Measure"
          choices={offered.map((value) => ({ value, text: MEASURES[value], help: HELP[value] }))}
          chosen={[measure]}
          onChoose={(chosen) => useSweep.setState({ measure: chosen })}
        />
      </div>
      <Table
        {...{ sweep, rows, measure }}
        measures={[...new Set<Measure>([leading, 'loss', 'iterations', 'seconds', measure])]}
      />
      <p className="caption">
        Runs are paired by seed, and lower is better. A verdict needs the whole interval on one side of 1; among twenty
        cells with no true effect, expect one false verdict. A run that diverged counts as ten times the worst that did
        not.
      </p>
    </Card>
  );
}
