import { type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { RESULT_HEADER, resultRows, type Table, tableText } from '../tables';
import type { Progress } from './worker';

const IDLE: Progress = { tables: [], busy: null, notice: null };

const Results = ({ title, results }: Table): ReactNode => (
  <section className="card stack">
    <h2>{title}</h2>
    <div className="scroll" tabIndex={0} role="group" aria-label={title}>
      <table>
        <thead>
          <tr>
            {RESULT_HEADER.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {resultRows(results).map((row) => (
            <tr key={row[0]}>
              {row.map((cell, k) => (
                <td key={k}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  </section>
);

/** The playground's history entry holds its place, which a plain link to it would not. */
function goBack(event: MouseEvent): void {
  if (!document.referrer.startsWith(new URL('./', location.href).href) || history.length < 2) return;
  event.preventDefault();
  history.back();
}

export function Benchmark(): ReactNode {
  const [sizes, setSizes] = useState('small paper wide');
  const [progress, setProgress] = useState(IDLE);
  const [copied, setCopied] = useState(false);
  const worker = useRef<Worker>(null);
  const { tables, busy, notice } = progress;

  function stop(reason: string | null = notice): void {
    worker.current?.terminate();
    setProgress((current) => ({ ...current, busy: null, notice: reason }));
  }

  function start(): void {
    worker.current?.terminate();
    worker.current = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.current.onmessage = ({ data }: MessageEvent<Progress>) => setProgress(data);
    worker.current.onerror = ({ message }) => stop(`The benchmark stopped: ${message}`);
    worker.current.postMessage(
      sizes
        .replaceAll(/\s*,\s*/g, ',')
        .trim()
        .split(/\s+/),
    );
    setProgress({ ...IDLE, busy: 'the engines’ start' });
    setCopied(false);
  }

  function copy(): void {
    // On plain HTTP there is no clipboard, and this rejects too.
    (async () =>
      navigator.clipboard.writeText(
        [navigator.userAgent, notice ?? [], tables.map(tableText)].flat().join('\n\n'),
      ))().then(
      () => setCopied(true),
      (error: Error) => setProgress({ ...progress, notice: `The browser refused to copy: ${error.message}` }),
    );
  }

  return (
    <main className="benchmark stack">
      <a href="./" onClick={goBack}>
        ← PINN Playground
      </a>
      <h1>How fast does this device train?</h1>
      <p className="muted">
        One Adam step on the Burgers equation, in our generated kernels and in the other browser libraries. All start
        from the same weights and points, and must agree on the loss. Close other tabs that are busy first.
      </p>
      <div className="card row">
        <label className="row">
          Sizes
          <input type="text" value={sizes} onChange={({ target }) => setSizes(target.value)} aria-describedby="sizes" />
        </label>
        <button type="button" className="button primary" onClick={() => (busy ? stop() : start())}>
          {busy ? 'Stop' : 'Measure'}
        </button>
        <button type="button" className="button" disabled={tables.length === 0 || busy !== null} onClick={copy}>
          {copied ? 'Copied' : 'Copy the results'}
        </button>
        <p id="sizes" className="muted">
          small is 4×32 with 2,048 points, paper 8×20 with 10,000, and wide 5×100 with 5,000. Any other size is
          depth,width,points, such as 3,50,4000.
        </p>
      </div>
      <p role="status">{[busy && `Timing ${busy}…`, notice].filter(Boolean).join(' ')}</p>
      {tables.map((table, k) => (
        <Results key={k} {...table} />
      ))}
    </main>
  );
}
