import { type ReactNode, useState } from 'react';
import { canVary, constantAxis } from '../../sweep/axis';
import { MAX_SEEDS, type Sweep } from '../../sweep/sweep';
import { METHOD_NAMES, METHODS } from '../../train/methods';
import { SETTING_NAMES, SETTINGS } from '../../train/settings';
import { experimentFromHere } from '../state/session';
import { attempt, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { Segmented } from '../ui/Segmented';
import { start } from './actions';
import { EXAMPLES, type Form, formOf, suggestion, sweepOf } from './form';

export function NewSweep({ from }: { from: Sweep | null }): ReactNode {
  const problem = useStore((state) => state.problem);
  const settings = useStore((state) => state.settings[0]);
  const [form, setForm] = useState(
    from ? formOf(from.axes, from.seeds, from.against) : EXAMPLES[0].form(settings, problem),
  );
  const setAxis = (k: number, name: string, values: string): void =>
    setForm({ ...form, axes: form.axes.with(k, { name, values }) });
  const examples = (
    <Segmented
      label="Examples"
      choices={EXAMPLES.map(({ label, help }, value) => ({ value, text: label, help }))}
      chosen={[
        EXAMPLES.findIndex((example) => JSON.stringify(example.form(settings, problem)) === JSON.stringify(form)),
      ]}
      onChoose={(index) => setForm(EXAMPLES[index].form(settings, problem))}
    />
  );
  return (
    <Card
      title="New sweep"
      lead={`On ${problem.title}. Whatever is not varied is as in the playground's run A.`}
      tools={examples}
    >
      <form
        className="sweep-form"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => start(sweepOf(form, experimentFromHere())));
        }}
      >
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
                  <option key={constant.name} value={constantAxis(constant.name)}>
                    Constant {constant.name}
                  </option>
                ))}
                {SETTING_NAMES.filter(canVary).map((each) => (
                  <option key={each} value={each}>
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
            onChange={({ target }) => setForm({ ...form, seeds: target.value })}
          />
        </label>
        <label aria-description="What each cell is paired with: the first value of the list, or one method for all cells.">
          <span className="caption">Baseline</span>
          <select
            value={form.against}
            onChange={({ target }) => setForm({ ...form, against: target.value as Form['against'] })}
          >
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
          help="Trains every cell on every seed, in place of the sweep on show."
        >
          Start
        </Button>
      </form>
    </Card>
  );
}
