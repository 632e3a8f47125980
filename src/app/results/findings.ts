/** The shape of findings.json, which `npm run results` writes from real runs. */
import type { Measure, Verdict } from '../../sweep/statistics';

export interface Entry {
  text: string;
  /** A second line. */
  detail?: string;
  verdict?: Verdict;
  /** The link that runs it again. */
  link?: string;
  /** What the link's sweep is compared on. */
  measure?: Measure;
}

export interface Table {
  title: string;
  header: string[];
  rows: Entry[][];
  /** Closed until it is asked for. */
  folded?: boolean;
}

export interface Answer {
  question: string;
  answer: string;
  reasons: string;
}

export interface Section {
  title: string;
  method: string[];
  tables: Table[];
}

export interface Findings {
  answers: Answer[];
  sections: Section[];
}
