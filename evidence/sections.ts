/** The tables of the evidence, each under its method. */
import type { Entry, Section, Table } from '../src/app/results/findings';
import { failuresText, ratioText } from '../src/sweep/report';
import { type Measure, MEASURES, medianOf, tallyOf } from '../src/sweep/statistics';
import { type Method, METHOD_NAMES, METHODS } from '../src/train/methods';
import { clear, compareMethods, comparisonEntry, runLink, runsOf, small, sweepLink, whole } from './entries';
import { type SweepResult, type Evidence, meanRatioOf, SEARCH_MEASURES, type PwSearch, type Candidate } from './gather';
import { FULL_METHODS, LEVEL_FACTORS, ROUGH_RATE, SEEDS, STRENGTHS, TUNING } from './sweeps';

const nameEntry = ({ title }: SweepResult): Entry => ({ text: title });

export const fluctuationOf = (result: SweepResult, method: Method): number =>
  medianOf(runsOf(result, method), 'fluctuation') ?? NaN;

function methodsTable(
  title: string,
  reduced: SweepResult[],
  measure: Measure,
  write: (value: number) => string,
): Table {
  const entry = (result: SweepResult, method: Method): Entry => {
    const runs = runsOf(result, method);
    const comparison = method === 'pinn' ? null : compareMethods(result, method, 'pinn', measure);
    const missed = measure === 'iterations' && failuresText(tallyOf(runs, result.sweep.base.stopLoss));
    return {
      text: write(medianOf(runs, measure) ?? NaN),
      detail: [comparison && ratioText(comparison), missed].filter(Boolean).join('\n'),
      ...(comparison && clear(comparison)),
      ...sweepLink(result, ['pinn', method], measure),
    };
  };
  return {
    title,
    header: ['Problem', ...METHOD_NAMES.map((method) => METHODS[method].label)],
    rows: reduced.map((result) => [nameEntry(result), ...METHOD_NAMES.map((method) => entry(result, method))]),
  };
}

export function reducedSection({ reduced, rough }: Evidence): Section {
  const pairs = [
    ['ga-pinn', 'pinn+data'],
    ['ga-pinn+pw', 'ga-pinn'],
  ] as const;
  const measures = ['iterations', 'nrmse'] as const;
  const sizes = reduced.map((result): Entry[] => {
    const { depth, width, points, conditionPoints, stopLoss, steps } = result.sweep.base;
    return [
      nameEntry(result),
      ...[`${depth}×${width}`, whole(points), whole(conditionPoints), small(stopLoss ?? NaN), whole(steps)].map(
        (text) => ({ text }),
      ),
    ];
  });
  return {
    title: 'Six methods at reduced size',
    method: [
      `Adam, seeds 0 to ${SEEDS - 1}. The settings are those of the paper preset, with a smaller network, fewer points and a 2×20 discriminator. Each run goes until its unweighted loss reaches a stop level, or its budget ends. Sizes, levels and budgets were fixed beforehand on another seed, from plain training alone.`,
      'A cell is the median. Under it is the ratio to PINN, paired by seed, with its 95% interval; "better" or "worse" means that the interval excludes 1. A run that missed the level counts at its budget, so a ratio of iterations with misses understates the gap, and says nothing where both sides missed. DGM stops on the loss of one batch, which is noisy and so reaches a level early. Among this many intervals, a few will exclude 1 by chance.',
      `Fluctuation is the geometric mean, over all iterations, of the loss divided by the lowest loss so far. A loss that only falls has 1; one that is typically twice its best has 2. At the paper's rate these networks train smoothly, so PW is also run at a rate of ${ROUGH_RATE}.`,
    ],
    tables: [
      methodsTable('Iterations to the stop level', reduced, 'iterations', whole),
      methodsTable('NRMSE at the stop', reduced, 'nrmse', small),
      {
        title: 'Head to head',
        header: [
          'Problem',
          ...pairs.flatMap(([a, b]) => measures.map((measure) => `${a} / ${b}: ${MEASURES[measure]}`)),
        ],
        rows: reduced.map((result) => [
          nameEntry(result),
          ...pairs.flatMap(([a, b]) => measures.map((measure) => comparisonEntry(result, a, b, measure))),
        ]),
      },
      methodsTable('Fluctuation of the loss', reduced, 'fluctuation', (value) => value.toFixed(2)),
      {
        title: 'PW against the fluctuation of plain training',
        header: ['Problem', 'Plain fluctuation', 'With PW', 'Iterations, PW / plain', 'NRMSE, PW / plain'],
        rows: [...reduced, ...rough]
          .sort((a, b) => fluctuationOf(a, 'pinn') - fluctuationOf(b, 'pinn'))
          .map((result) => [
            nameEntry(result),
            ...(['pinn', 'pinn+pw'] as const).map((method) => ({
              text: fluctuationOf(result, method).toFixed(2),
              ...sweepLink(result, ['pinn', method], 'fluctuation'),
            })),
            ...measures.map((measure) => comparisonEntry(result, 'pinn+pw', 'pinn', measure)),
          ]),
      },
      {
        title: 'Sizes',
        header: ['Problem', 'Network', 'Points', 'Points a condition', 'Stop level', 'Budget'],
        rows: sizes,
        folded: true,
      },
    ],
  };
}

/** Iterations and NRMSE of the authors' published runs (github.com/Liwgreat/GA-PINN), for pinn and ga-pinn. */
// prettier-ignore
const AUTHORS: Record<string, [number, number][]> = {
  burgers: [[19_475, 6.4e-3], [17_585, 4.7e-3]], poisson: [[1758, 2.4e-2], [3704, 2.6e-2]],
  helmholtz: [[4494, 4.9e-3], [1485, 4.3e-3]], schrodinger: [[10_593, 6.7e-2], [6080, 1.2e-2]],
  'poisson-10d': [[2608, 4.4e-2], [4354, 4.6e-2]], heat: [[3640, 4.3e-2], [1847, 9.9e-3]],
};

export function fullSection(full: SweepResult[]): Section {
  const entry = (result: SweepResult, method: Method): Entry => {
    const [run] = runsOf(result, method);
    const link = runLink(result, method);
    if (!run) return { text: 'not run', link };
    const { iterations, nrmse, nrmseByField, fluctuation, stop } = run.outcome;
    const missed = stop !== 'loss' && (stop === 'diverged' ? 'diverged' : 'missed the level');
    return {
      text: `${whole(iterations)} · ${small(nrmseByField.h ?? nrmse ?? NaN)}`,
      detail: [`fluctuation ${fluctuation.toFixed(2)}`, missed].filter(Boolean).join('\n'),
      link,
    };
  };
  const authors = (name: string): Entry[] =>
    AUTHORS[name].map(([iterations, nrmse]) => ({ text: `${whole(iterations)} · ${small(nrmse)}` }));
  return {
    title: "At the paper's full size",
    method: [
      "The paper preset, on seed 0 alone, so these are anecdotes and carry no verdict. A cell is the iterations to the stop level, then the NRMSE (Schrödinger on |h|). Budgets are at least twice the iterations of the authors' plain run. A problem that is not run would take an estimated one to two hours of a CPU core for each method, and waits for a GPU.",
      "The authors' figures are their published experiments for the journal version (github.com/Liwgreat/GA-PINN), one seed each, and not the arXiv tables. Those runs differ from the paper's prose, which is followed here.",
    ],
    tables: [
      {
        title: 'Iterations · NRMSE',
        header: [
          'Problem',
          ...FULL_METHODS.map((method) => METHODS[method].label),
          "Authors' PINN",
          "Authors' GA-PINN",
        ],
        rows: full.map((result) => [
          nameEntry(result),
          ...FULL_METHODS.map((method) => entry(result, method)),
          ...authors(result.name),
        ]),
      },
    ],
  };
}

export function searchSection(searches: PwSearch[]): Section {
  const confirmed = (title: string, chosen: Candidate[]): Table => ({
    title,
    header: ['Problem', 'Terms', 'e', 'q', ...SEARCH_MEASURES.map((measure) => MEASURES[measure]), 'Plain fluctuation'],
    rows: chosen.map((candidate) => [
      nameEntry(candidate),
      ...[
        candidate.pw.weightedTerms,
        candidate.pw.e.map((level) => level.toExponential()).join(', '),
        String(candidate.pw.q),
      ].map((text) => ({ text })),
      ...SEARCH_MEASURES.map((measure) => comparisonEntry(candidate, 'pinn+pw', 'pinn', measure)),
      { text: fluctuationOf(candidate, 'pinn').toFixed(2) },
    ]),
  });
  const candidateEntry = (candidate: Candidate): Entry => ({
    text: `${meanRatioOf(candidate).toPrecision(2)}×`,
    detail: SEARCH_MEASURES.map((measure) =>
      Number(compareMethods(candidate, 'pinn+pw', 'pinn', measure).ratio.toPrecision(2)),
    ).join(' · '),
    ...sweepLink(candidate, ['pinn', 'pinn+pw'], SEARCH_MEASURES[0]),
  });
  const [{ candidates }] = searches;
  return {
    title: "A search over PW's settings",
    method: [
      `The quick preset, which uses SOAP, with PW against plain training. ${candidates.length} settings were tried on each problem, on ${TUNING.seeds} tuning seeds: the weighted terms; q of ${STRENGTHS.join(' or ')}; and e at ${LEVEL_FACTORS.join(', ')} times each term's loss in the middle of a plain run. They were ranked by the geometric mean of their ratios to plain training on loss, NRMSE and maximum residual. The residual is taken on test points, and neither Heat run has labels.`,
      `The best and the worst were then run on ${SEEDS} fresh seeds, and only those runs carry verdicts. The quick presets use the best setting that weights the equation, so that the page has a heatmap to show.`,
    ],
    tables: [
      confirmed(
        'The best setting on fresh seeds, over plain training',
        searches.map(({ best }) => best),
      ),
      confirmed(
        'The quick preset, where it differs from the best',
        searches.flatMap(({ best, preset }) => (preset.pw === best.pw ? [] : [preset])),
      ),
      confirmed(
        'The worst setting on fresh seeds, over plain training',
        searches.map(({ worst }) => worst),
      ),
      {
        title: 'Every setting on the tuning seeds: the mean ratio, then loss · NRMSE · maximum residual',
        header: ['Terms, q, e', ...searches.map(({ best }) => best.title)],
        rows: candidates.map(({ pw }, k) => [
          { text: `${pw.weightedTerms}, ${pw.q}, ×${LEVEL_FACTORS[k % LEVEL_FACTORS.length]}` },
          ...searches.map((search) => candidateEntry(search.candidates[k])),
        ]),
        folded: true,
      },
    ],
  };
}
