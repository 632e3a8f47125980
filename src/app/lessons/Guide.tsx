import './lessons.css';
import { lazy, type ReactNode, Suspense, useEffect, useMemo, useRef, useState } from 'react';
import { COURSE } from '../../lessons/course';
import { hasChange } from '../../lessons/effect';
import type { Step } from '../../lessons/lesson';
import { SettingControl } from '../settings/SettingControl';
import type { LessonPosition } from '../state/address';
import { goTo } from '../state/place';
import { attempt, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { goToLesson, goToStep, leave, markFinished, useLesson } from './actions';
import { Prose } from './Prose';

const SweepControls = lazy(() => import('../sweep/LessonControls'));

/** On a phone the figures are under the lesson, and may be out of sight. */
function showFigures(): void {
  if (!matchMedia('(width < 900px)').matches) return;
  document.querySelector('main .card:not(.equation)')?.scrollIntoView({ block: 'start' });
}

function Question({ step, position }: { step: Step; position: LessonPosition }): ReactNode {
  const { predict, answer } = step;
  const isTried = position.tried;
  const canTry = useMemo(() => hasChange(step), [step]);
  const [answered, setAnswered] = useState(false);
  if (!predict && !answer && !canTry) return null;
  return (
    <section className="stack question" aria-label="Predict, then try">
      <h3>Predict, then try</h3>
      {predict && <Prose text={predict} />}
      <div className="row">
        {canTry && (
          <Button
            className={isTried ? '' : 'primary'}
            help={isTried ? 'Sets up the experiment as the step began.' : 'Makes the change and trains again.'}
            onClick={({ detail }) =>
              detail < 2 && attempt(() => goToStep({ ...position, tried: !isTried }).then(showFigures))
            }
          >
            {isTried ? 'Undo' : 'Try it'}
          </Button>
        )}
        {answer && !answered && (isTried || !canTry) && (
          <Button help="Says what happens, and why." onClick={() => setAnswered(true)}>
            Show the answer
          </Button>
        )}
      </div>
      {answer && answered && <Prose text={answer} />}
    </section>
  );
}

/** The open lesson, in the place of the settings. */
export default function Guide(): ReactNode {
  const lesson = useLesson((state) => state.lesson);
  const position = useStore((state) => state.lesson);
  const isSweep = useStore((state) => state.place === 'sweeps');
  const { name = '', step: index = 0 } = position ?? {};
  const guide = useRef<HTMLElement>(null);
  useEffect(() => void guide.current?.scrollTo(0, 0), [name, index]);
  const step = lesson?.steps[index];
  if (!step || !position) return <aside className="guide" />;
  const names = Object.keys(COURSE);
  const following = names.includes(name) ? names[names.indexOf(name) + 1] : undefined;
  const isLast = index === lesson.steps.length - 1;
  const moveBy = (steps: number): Promise<void> => goToStep({ name, step: index + steps, tried: false });
  const next = (): unknown => {
    if (!isLast) return moveBy(1);
    markFinished(name);
    return following ? goToLesson(following) : goTo('lessons');
  };
  return (
    <aside className="guide" aria-label="Lesson" ref={guide}>
      <header>
        <p className="caption">
          {lesson.title} · step {index + 1} of {lesson.steps.length}
        </p>
        <Button
          icon="close"
          label="Leave the lesson"
          help="Keeps this experiment, and brings back every setting and view."
          className="quiet"
          onClick={() => attempt(leave)}
        />
      </header>
      <h2>{step.title}</h2>
      <Prose text={step.text} />
      <Question key={`${name} ${index}`} {...{ step, position }} />
      {step.controls && isSweep && (
        <Suspense>
          <SweepControls names={step.controls} />
        </Suspense>
      )}
      {step.controls && !isSweep && (
        <div className="stack controls">
          {step.controls.map((setting) => (
            <SettingControl key={setting} name={setting} />
          ))}
        </div>
      )}
      <footer className="row">
        <Button help="Goes to the step before." disabled={index === 0} onClick={() => attempt(() => moveBy(-1))}>
          Back
        </Button>
        <Button help="Sets up what comes next." onClick={() => attempt(next)}>
          {!isLast ? 'Next step' : following ? 'Next lesson' : 'Finish'}
        </Button>
      </footer>
    </aside>
  );
}
