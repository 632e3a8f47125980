import './lessons.css';
import { type ReactNode, useState } from 'react';
import { COURSE } from '../../lessons/course';
import type { Step } from '../../lessons/lesson';
import { SettingControl } from '../settings/SettingControl';
import { goTo } from '../state/place';
import { attempt, getState, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { openNamed, showStep, useLesson } from './actions';
import { Prose } from './Prose';

function Question({ step: { predict, answer, tried }, index }: { step: Step; index: number }): ReactNode {
  const isTried = useLesson((state) => state.tried);
  const [answered, setAnswered] = useState(false);
  return (
    <section className="stack question" aria-label="Predict, then try">
      <h3>Predict, then try</h3>
      {predict && <Prose text={predict} />}
      <div className="row">
        {tried && (
          <Button
            className={isTried ? '' : 'primary'}
            help={isTried ? 'Sets up the experiment as the step began.' : 'Makes the change and trains again.'}
            onClick={() => attempt(() => showStep(index, !isTried))}
          >
            {isTried ? 'Undo' : 'Try it'}
          </Button>
        )}
        {answer && !answered && (isTried || !tried) && (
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
  const { name = '', step: index = 0 } = useStore((state) => state.lesson) ?? {};
  const step = lesson?.steps[index];
  if (!step) return <aside className="guide" />;
  const names = Object.keys(COURSE);
  const following = names.includes(name) ? names[names.indexOf(name) + 1] : undefined;
  const isLast = index === lesson.steps.length - 1;
  const next = (): unknown =>
    !isLast ? showStep(index + 1) : following ? openNamed({ name: following, step: 0 }) : goTo('lessons');
  return (
    <aside className="guide" aria-label="Lesson">
      <header>
        <p className="caption">
          {lesson.title} · step {index + 1} of {lesson.steps.length}
        </p>
        <Button
          icon="close"
          label="Leave the lesson"
          help="Keeps this experiment, and brings back every setting and view."
          className="quiet"
          onClick={() => goTo(getState().place)}
        />
      </header>
      <h2>{step.title}</h2>
      <Prose text={step.text} />
      {(step.predict || step.tried) && <Question key={`${lesson.title} ${index}`} {...{ step, index }} />}
      {step.controls && (
        <div className="stack controls">
          {step.controls.map((setting) => (
            <SettingControl key={setting} name={setting} />
          ))}
        </div>
      )}
      <footer className="row">
        <Button
          help="Goes to the step before."
          disabled={index === 0}
          onClick={() => attempt(() => showStep(index - 1))}
        >
          Back
        </Button>
        <Button help="Sets up what comes next." onClick={() => attempt(next)}>
          {!isLast ? 'Next step' : following ? 'Next lesson' : 'Finish'}
        </Button>
      </footer>
    </aside>
  );
}
