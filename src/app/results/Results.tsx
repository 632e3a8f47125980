import './results.css';
import type { MouseEvent, ReactNode } from 'react';
import { addressOf } from '../state/address';
import { visit } from '../state/navigation';
import { attempt, useStore } from '../state/store';
import { Card } from '../ui/Card';
import { VerdictText } from '../ui/VerdictText';
import type { Entry, Findings, Table } from './findings';
import data from './findings.json';

const { answers, sections } = data as Findings;

function Cell({ entry: { text, detail, verdict, link, measure } }: { entry: Entry }): ReactNode {
  const theme = useStore((state) => state.theme);
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const { href } = event.currentTarget;
    attempt(() => visit(href));
  };
  return (
    <>
      {link ? (
        <a
          href={addressOf(link, { theme, ...(measure && { place: 'sweeps', measure }) })}
          onClick={follow}
          aria-description="Sets up these runs, to train them yourself."
        >
          {text}
        </a>
      ) : (
        text
      )}{' '}
      {verdict && <VerdictText verdict={verdict} />}
      {detail && <div className="caption">{detail}</div>}
    </>
  );
}

function Figures({ table: { title, header, rows, folded } }: { table: Table }): ReactNode {
  return (
    <details open={!folded}>
      <summary>{title}</summary>
      <div className="scroller" tabIndex={0} role="group" aria-label={title}>
        <table>
          <thead>
            <tr>
              {header.map((text) => (
                <th key={text} scope="col">
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([first, ...rest], line) => (
              <tr key={line}>
                <th scope="row">
                  <Cell entry={first} />
                </th>
                {rest.map((entry, column) => (
                  <td key={column}>
                    <Cell entry={entry} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}

export default function Results(): ReactNode {
  return (
    <>
      <header className="intro">
        <h2>Do PW and GA-PINN help?</h2>
        <p className="muted">Our figures are from real runs, and a click on one sets its runs up again.</p>
      </header>
      <div className="answers">
        {answers.map(({ question, answer, reasons }) => (
          <section key={question} className="card stack" aria-label={question}>
            <h3>{question}</h3>
            <p className="answer">{answer}</p>
            <p className="muted">{reasons}</p>
          </section>
        ))}
      </div>
      {sections.map(({ title, method, tables }) => (
        <Card key={title} title={title} className="evidence">
          {method.map((text) => (
            <p key={text} className="muted">
              {text}
            </p>
          ))}
          {tables.map((table) => (
            <Figures key={table.title} table={table} />
          ))}
        </Card>
      ))}
    </>
  );
}
