import './lessons.css';
import type { ReactNode } from 'react';
import { COURSE } from '../../lessons/course';
import { readLesson } from '../../lessons/lesson';
import { attempt } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { download } from '../ui/download';
import { FileButton } from '../ui/FileButton';
import { importLesson, openNamed } from './actions';

const LESSONS = Object.entries(COURSE).map(([name, text]) => ({ name, ...readLesson(text) }));

export default function Course(): ReactNode {
  const tools = (
    <>
      <Button
        icon="download"
        help="Saves the first lesson's file, to start your own from."
        onClick={() => download('lesson', 'yaml', COURSE[LESSONS[0].name])}
      >
        Example file
      </Button>
      <FileButton help="Opens a lesson that you or your lecturer wrote." onFiles={([file]) => importLesson(file)}>
        Open a lesson file
      </FileButton>
    </>
  );
  return (
    <>
      <header className="intro">
        <h2>Lessons</h2>
        <p className="muted">Each step trains a network in front of you, and asks you to predict before you try.</p>
      </header>
      <ol className="course">
        {LESSONS.map(({ name, title, summary, steps }, index) => (
          <li key={name}>
            <button
              type="button"
              className="card"
              aria-description="Starts this lesson."
              onClick={() => attempt(() => openNamed({ name, step: 0 }))}
            >
              <span className="caption">
                Lesson {index + 1} · {steps.length} steps
              </span>
              <b>{title}</b>
              <span className="muted">{summary}</span>
            </button>
          </li>
        ))}
      </ol>
      <Card
        title="Your own"
        lead="A lesson is a short text file: some sentences, a link to an experiment, and a question."
        tools={tools}
      />
    </>
  );
}
