import './lessons.css';
import { type ReactNode, useEffect, useMemo } from 'react';
import { COURSE } from '../../lessons/course';
import { type Lesson, readLesson } from '../../lessons/lesson';
import { attempt, messageOf, tell } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { DeleteButton } from '../ui/DeleteButton';
import { download } from '../ui/download';
import { FileButton } from '../ui/FileButton';
import { goToLesson, importLesson } from './actions';
import { deleteLesson, type LessonSave, loadSaves, saveLesson, useLessonSaves } from './storage';

const LESSONS = Object.entries(COURSE).map(([name, text]) => ({ name, ...readLesson(text) }));

function progressText({ length }: Lesson['steps'], save?: LessonSave): string {
  if (save && !save.isFinished && (save.step > 0 || save.tried)) return `go on at step ${save.step + 1} of ${length}`;
  return `${length} ${length === 1 ? 'step' : 'steps'}${save?.isFinished ? ' · finished' : ''}`;
}

function OwnLesson({ save, file }: { save: LessonSave; file: NonNullable<LessonSave['file']> }): ReactNode {
  const lesson = useMemo(() => {
    try {
      return readLesson(file.text);
    } catch (error) {
      return { title: file.name, summary: messageOf(error), steps: [] };
    }
  }, [file]);
  const remove = (): void => {
    deleteLesson(save.name);
    tell(`Deleted ${lesson.title}.`, () => saveLesson(save.name, save));
  };
  return (
    <li>
      <div>
        <b>{lesson.title}</b> <span className="muted">{lesson.summary}</span>
        <p className="caption">
          {file.name} · {progressText(lesson.steps, save)}
        </p>
      </div>
      <Button help="Opens this lesson where you left it." onClick={() => attempt(() => goToLesson(save.name))}>
        Open
      </Button>
      <DeleteButton label={`Delete ${lesson.title}`} help="Deletes this lesson from this browser." onDelete={remove} />
    </li>
  );
}

export default function Course(): ReactNode {
  const saves = useLessonSaves();
  useEffect(() => attempt(loadSaves), []);
  const own = Object.values(saves).flatMap((save) =>
    save.file ? <OwnLesson key={save.name} save={save} file={save.file} /> : [],
  );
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
              aria-description="Opens this lesson where you left it."
              onClick={() => attempt(() => goToLesson(name))}
            >
              <span className="caption">
                Lesson {index + 1} · {progressText(steps, saves[name])}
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
      >
        {own.length > 0 && (
          <ul className="entries" aria-label="Your lessons">
            {own}
          </ul>
        )}
      </Card>
    </>
  );
}
