import './sweep.css';
import { type ReactNode, useState } from 'react';
import { fixedSettings, withFixed } from '../../sweep/fixed';
import type { SettingName } from '../../train/settings';
import { attempt } from '../state/store';
import { Button } from '../ui/Button';
import { FixedControl } from './FixedControl';
import { showLessonSweep } from './lessonSweep';
import { type Definition, useShown } from './store';

function Controls({
  definition: { sweep, engine },
  names,
}: {
  definition: Definition;
  names: SettingName[];
}): ReactNode {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const offered = fixedSettings(sweep).filter(({ setting }) => names.includes(setting));
  if (offered.length === 0) return null;
  return (
    <form
      className="sweep-form"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(() => showLessonSweep({ sweep: withFixed(sweep, typed), engine }, true));
      }}
    >
      <div className="fixed-controls">
        {offered.map((fixed) => (
          <FixedControl
            key={fixed.name}
            fixed={fixed}
            typed={typed[fixed.name]}
            onChange={(text) => setTyped({ ...typed, [fixed.name]: text })}
          />
        ))}
        <Button type="submit" icon="play" help="Trains the sweep with these values.">
          Apply
        </Button>
      </div>
    </form>
  );
}

/** The controls of a lesson's step that is a sweep. */
export default function LessonControls({ names }: { names: SettingName[] }): ReactNode {
  const open = useShown('ofLesson');
  return open && <Controls key={open.id} definition={open} names={names} />;
}
