import { max } from 'd3-array';
import { type ReactNode, useMemo } from 'react';
import { readContents } from '../../formats/link';
import { settingsText } from '../../sweep/fixed';
import { leadingMeasure, rowsOf, sweepCsv, sweepTitle } from '../../sweep/report';
import { type Measure, MEASURES } from '../../sweep/statistics';
import { whySweepUnscored } from '../../sweep/sweep';
import { writeSweepFile } from '../../sweep/sweepFile';
import { addressOf } from '../state/address';
import { attempt, setState, useStore } from '../state/store';
import { dataNote } from '../storage/dataNote';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { copy } from '../ui/copy';
import { download } from '../ui/download';
import { ENGINE_NAMES } from '../ui/format';
import { Segmented } from '../ui/Segmented';
import { Bands } from './Bands';
import { Heatmap } from './Heatmap';
import { showSweep } from './open';
import { Progress } from './Progress';
import { type Definition, linkOf, type OpenSweep, runsAskedFor } from './store';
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

function copyLink(definition: Definition, measure: Measure): Promise<void> {
  const link = linkOf(definition);
  const { samples, missing } = readContents(new URLSearchParams(link));
  return copy(addressOf(link, { place: 'sweeps', measure }), dataNote(samples, missing));
}

/** What the runs on show leave out, or do not share. */
function Notes({ open: { sweep, engine, finished, status } }: { open: OpenSweep }): ReactNode {
  const seeds = max(finished, ({ seed }) => seed + 1) ?? 0;
  const elsewhere = runsAskedFor({ sweep, finished }).filter(({ outcome }) => outcome.engine !== engine);
  const engines = [...new Set(elsewhere.map(({ outcome }) => ENGINE_NAMES[outcome.engine]))];
  return (
    <>
      {elsewhere.length > 0 && (
        <p className="caption">
          {elsewhere.length} of these runs used {engines.join(' or ')} in place of {ENGINE_NAMES[engine]}, and so round
          differently.
        </p>
      )}
      {seeds > sweep.seeds && status === 'idle' && (
        <div className="row">
          <p className="muted">
            This shows {sweep.seeds} of the {seeds} seeds that have runs.
          </p>
          <Button
            help="Takes in the runs of the other seeds."
            onClick={() => attempt(() => showSweep({ sweep: { ...sweep, seeds }, engine }))}
          >
            Show all
          </Button>
        </div>
      )}
    </>
  );
}

/** A sweep as its runs come in. */
export function Report({ open }: { open: OpenSweep }): ReactNode {
  const { sweep, engine, finished: all } = open;
  const settings = useMemo(() => settingsText(sweep), [sweep]);
  const finished = useMemo(() => runsAskedFor({ sweep, finished: all }), [sweep, all]);
  const rows = useMemo(() => rowsOf(sweep, finished), [sweep, finished]);
  const leading = leadingMeasure(rows.flatMap(({ runs }) => runs));
  const unscored = useMemo(() => whySweepUnscored(sweep), [sweep]);
  const offered = (Object.keys(MEASURES) as Measure[]).filter(
    (each) => leading === 'nrmse' || !['nrmse', 'maxError'].includes(each),
  );
  const measure = useStore((state) => offered.find((each) => each === state.measure)) ?? leading;
  const tools = (
    <>
      <Button
        icon="link"
        help="Copies a link that sets up this sweep."
        onClick={() => attempt(() => copyLink(open, measure))}
      >
        Copy link
      </Button>
      <Button
        icon="download"
        help="Saves a row for each run."
        onClick={() => download(sweepTitle(sweep), 'csv', sweepCsv(sweep, finished))}
      >
        CSV
      </Button>
      <Button
        icon="download"
        help="Saves the sweep as the file that the command line reads and writes."
        onClick={() => download(sweepTitle(sweep), 'json', writeSweepFile({ sweep, shard: null, finished }))}
      >
        JSON
      </Button>
    </>
  );
  return (
    <Card title="Sweep" className="sweep" lead={`${sweepTitle(sweep)}, on ${ENGINE_NAMES[engine]}.`} tools={tools}>
      <p className="caption">{settings}.</p>
      <Progress open={open} done={finished.length} />
      <Notes open={open} />
      {unscored && <p className="caption">{unscored}</p>}
      <div className="sweep-figures">
        <Bands {...{ sweep, rows }} />
        {sweep.axes.length === 2 && <Heatmap definition={open} {...{ rows, measure }} />}
      </div>
      <div className="row">
        <h3>Compare on</h3>
        <Segmented
          label="Measure"
          choices={offered.map((value) => ({ value, text: MEASURES[value], help: HELP[value] }))}
          chosen={[measure]}
          onChoose={(chosen) => setState({ measure: chosen })}
        />
      </div>
      <Table
        definition={open}
        {...{ rows, measure }}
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
