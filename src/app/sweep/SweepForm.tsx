import { type ReactNode, useMemo } from 'react';
import { ENGINES, type EngineName } from '../../engine/contract';
import { runProblem } from '../../experiment/runProblem';
import { NAMED_PROBLEMS, titleOf } from '../../problem/builtin';
import { canVary, constantAxis } from '../../sweep/axis';
import { fixedSettings, settingsText } from '../../sweep/fixed';
import { MAX_SEEDS, type Sweep } from '../../sweep/sweep';
import { METHOD_NAMES, METHODS } from '../../train/methods';
import { SETTING_NAMES, SETTINGS } from '../../train/settings';
import { ProblemOptions } from '../problem/ProblemOptions';
import { attempt, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { ENGINE_NAMES } from '../ui/format';
import { Segmented } from '../ui/Segmented';
import { FixedControl } from './FixedControl';
import { EXAMPLES, fittedTo, type Form, formOf, suggestion, sweepOf, sweepOfProblem, sweepOfRun } from './form';
import { start } from './open';
import { idOf } from './storage';
import { type Definition, useSweeps } from './store';

/** Null while a link that cannot run stands in the place of its runs. */
function usePlaygroundRun(): Definition | null {
  const experiment = useStore((state) => state.experiment);
  const settings = useStore((state) => state.settings[0]);
  const engine = useStore((state) => state.frame?.engine.name);
  return useMemo(
    () => (engine ? { sweep: { ...sweepOfRun(experiment), base: settings }, engine } : null),
    [experiment, settings, engine],
  );
}

/** While the form has an error, as much of it as can be read. Start says what the error is. */
function draftOf(form: Form, source: Sweep): Sweep {
  const design = { ...form, seeds: '1' };
  for (const partial of [design, { ...design, fixed: {} }]) {
    try {
      return sweepOf(partial, source);
    } catch {
      continue;
    }
  }
  return source;
}

export function SweepForm({ shown }: { shown: Definition | null }): ReactNode {
  const playground = usePlaygroundRun();
  const typed = useSweeps((state) => state.form) ?? formOf(shown?.sweep);
  const named = Object.hasOwn(NAMED_PROBLEMS, typed.source) ? typed.source : Object.keys(NAMED_PROBLEMS)[0];
  const chosen = typed.source === 'sweep' ? shown : typed.source === 'playground' ? playground : null;
  const source = chosen?.sweep ?? sweepOfProblem(NAMED_PROBLEMS[named]);
  const settings = { ...source.base, ...source.given };
  const problem = runProblem(source.problem, settings);
  const form = fittedTo({ ...typed, source: chosen ? typed.source : named }, problem);
  const engine = form.engine ?? (chosen ?? playground)?.engine ?? 'cpu';
  const draft = draftOf(form, source);
  const isShown = shown !== null && idOf({ sweep: draft, engine }) === idOf(shown);
  const setForm = (change: Partial<Form>): void => useSweeps.setState({ form: { ...form, ...change } });
  const setAxis = (k: number, name: string, values: string): void =>
    setForm({ axes: form.axes.with(k, { name, values }) });
  const designs = EXAMPLES.map(({ design }) => design(settings, problem));
  const examples = (
    <Segmented
      label="Examples"
      choices={EXAMPLES.map(({ label, help }, value) => ({ value, text: label, help }))}
      chosen={[designs.findIndex((design) => JSON.stringify({ ...form, ...design }) === JSON.stringify(form))]}
      onChoose={(index) => setForm(designs[index])}
    />
  );
  const lead = isShown
    ? 'This is the sweep below. More seeds add to it; any other change makes a new one.'
    : `A new sweep on ${problem.title}.${shown ? ' The one below stays under Saved sweeps.' : ''}`;
  return (
    <Card title="Set up" lead={lead} tools={examples}>
      <form
        className="sweep-form"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => start({ sweep: sweepOf(form, source), engine }));
        }}
      >
        <label
          className="source"
          aria-description="What gives the problem, its data and every setting that is not varied."
        >
          <span className="caption">Based on</span>
          <select
            value={form.source}
            onChange={({ target }) => setForm({ source: target.value, fixed: {}, engine: null })}
          >
            {shown && <option value="sweep">The sweep below: {titleOf(shown.sweep.problem)}</option>}
            {playground && <option value="playground">Playground, run A: {titleOf(playground.sweep.problem)}</option>}
            <ProblemOptions />
          </select>
        </label>
        {form.axes.map(({ name, values }, k) => (
          <div key={k} className="axis">
            <label aria-description="A setting, or a constant of the equation, that takes each of the values in turn.">
              <span className="caption">{k === 0 ? 'Vary' : 'And vary'}</span>
              <select
                value={name}
                onChange={({ target }) => setAxis(k, target.value, suggestion(target.value, settings, problem))}
              >
                <option value="">nothing</option>
                {problem.constants.map((constant) => (
                  <option
                    key={constant.name}
                    value={constantAxis(constant.name)}
                    disabled={constantAxis(constant.name) === form.axes[1 - k].name}
                  >
                    Constant {constant.name}
                  </option>
                ))}
                {SETTING_NAMES.filter(canVary).map((each) => (
                  <option key={each} value={each} disabled={each === form.axes[1 - k].name}>
                    {SETTINGS[each].label}
                  </option>
                ))}
              </select>
            </label>
            <label aria-description="A list such as 16,32, or five values on a log scale, as in 1e-4..1e-2:5. Brackets hold a value for each term.">
              <span className="caption">{k === 0 ? 'over' : 'over these'}</span>
              <input
                type="text"
                spellCheck={false}
                disabled={name === ''}
                value={values}
                onChange={({ target }) => setAxis(k, name, target.value)}
              />
            </label>
          </div>
        ))}
        <label className="seeds" aria-description={`How many seeds every cell is trained on, up to ${MAX_SEEDS}.`}>
          <span className="caption">Seeds</span>
          <input
            type="text"
            inputMode="numeric"
            value={form.seeds}
            onChange={({ target }) => setForm({ seeds: target.value })}
          />
        </label>
        <label aria-description="What each cell is paired with: the first value of the list, or one method for all cells.">
          <span className="caption">Baseline</span>
          <select value={form.against} onChange={({ target }) => setForm({ against: target.value as Form['against'] })}>
            <option value="">The first value</option>
            {METHOD_NAMES.map((method) => (
              <option key={method} value={method}>
                {METHODS[method].label}
              </option>
            ))}
          </select>
        </label>
        <Button
          type="submit"
          icon="play"
          className="primary"
          help="Trains every cell on every seed. Runs that this browser has are not done again."
        >
          Start
        </Button>
        <details className="fixed">
          <summary aria-description="Shows every setting that is not varied, to change it.">
            <b>Fixed settings</b>{' '}
            <span className="muted">
              {settingsText(draft)}, on {ENGINE_NAMES[engine]}
            </span>
          </summary>
          <div className="fixed-controls">
            {fixedSettings(draft).map((fixed) => (
              <FixedControl
                key={fixed.name}
                fixed={fixed}
                typed={form.fixed[fixed.name]}
                onChange={(text) => setForm({ fixed: { ...form.fixed, [fixed.name]: text } })}
              />
            ))}
            <label aria-description="What does the arithmetic. Engines round differently, so a sweep keeps to one.">
              <span className="caption">Engine</span>
              <select value={engine} onChange={({ target }) => setForm({ engine: target.value as EngineName })}>
                {ENGINES.map((name) => (
                  <option key={name} value={name}>
                    {ENGINE_NAMES[name]}
                  </option>
                ))}
              </select>
            </label>
          </div>
        </details>
      </form>
    </Card>
  );
}
