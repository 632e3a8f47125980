/** Files that are dropped anywhere on the page go to the feature that reads them. */
import { goTo } from '../state/place';
import { attempt, getState, setState } from '../state/store';
import { readFile } from '../ui/readFile';

/** Whether the page is showing a sweep's link that waits for a file. */
const isAskedFor = async (): Promise<boolean> =>
  getState().place === 'sweeps' && !getState().lesson && (await import('../sweep/store')).waitsForFile();

async function open(files: File[]): Promise<unknown> {
  const [first] = files;
  if (/\.ya?ml$/i.test(first.name)) return (await import('../lessons/actions')).importLesson(first);
  if (!/\.json$/i.test(first.name)) {
    const dialog = (await isAskedFor()) ? getState().dialog : 'editor';
    // Those of an earlier drop are still waiting if the editor has yet to load.
    return setState(({ dropped }) => ({ dropped: [...dropped, ...files], dialog }));
  }
  const { isSweepFile } = await import('../../sweep/sweepFile');
  if (isSweepFile(await readFile(first, String))) return (await import('../sweep/open')).importSweeps(files);
  return (await (await import('../storage/files')).importRuns(files)) && goTo('playground');
}

export function acceptDrops(): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation(); // the text editor would paste a file's content
    const files = [...event.dataTransfer.files];
    if (event.type === 'drop' && files.length > 0) attempt(() => open(files));
  };
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrag, { capture: true });
}
