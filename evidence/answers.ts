/** The answers in words. They follow from the verdicts by fixed rules, so that they change when the evidence does. */
import type { Answer } from '../src/app/results/findings';
import type { Measure } from '../src/sweep/statistics';
import type { Method } from '../src/train/methods';
import { compareMethods, listed, runsOf, whole } from './entries';
import { type SweepResult, type Evidence, SEARCH_MEASURES } from './gather';
import { SEEDS } from './sweeps';
import { fluctuationOf } from './sections';

/** From this fluctuation up, a loss counts as fluctuating sharply: it is typically a fifth above its best. */
const SHARP = 1.2;

const QUALITIES: Partial<Record<Measure, [better: string, worse: string]>> = {
  iterations: ['needs fewer iterations', 'needs more iterations'],
  nrmse: ['has a lower error', 'has a higher error'],
  loss: ['has a lower loss', 'has a higher loss'],
  maxResidual: ['has a lower maximum residual', 'has a higher maximum residual'],
};

interface Verdicts {
  /** Clearly better on some measure and clearly worse on none; and the reverse. */
  wins: string[];
  losses: string[];
  /** A sentence with every clear verdict. */
  text: string;
}

function verdictsOf(all: SweepResult[], contender: Method, baseline: Method, measures: readonly Measure[]): Verdicts {
  const where = (verdict: string, some: readonly Measure[]): string[] =>
    all
      .filter((result) =>
        some.some((measure) => compareMethods(result, contender, baseline, measure).verdict === verdict),
      )
      .map(({ title }) => title);
  const [better, worse] = [where('better', measures), where('worse', measures)];
  const clauses = ['better', 'worse'].flatMap((verdict, side) =>
    measures.flatMap((measure) =>
      where(verdict, [measure]).length > 0
        ? [`${QUALITIES[measure]?.[side]} on ${listed(where(verdict, [measure]))}`]
        : [],
    ),
  );
  const neutral = all.map(({ title }) => title).filter((name) => !better.includes(name) && !worse.includes(name));
  return {
    wins: better.filter((name) => !worse.includes(name)),
    losses: worse.filter((name) => !better.includes(name)),
    text: [...clauses, ...(neutral.length > 0 ? [`makes no clear difference on ${listed(neutral)}`] : [])].join('; '),
  };
}

/** "Yes" takes a win on most problems. */
function tally({ wins, losses }: Verdicts, problems: number): string {
  const word = wins.length > problems / 2 ? 'Yes' : wins.length > losses.length ? 'Not in general' : 'No';
  return `${word}: it wins on ${wins.length || 'none'} of ${problems} problems, and loses on ${losses.length || 'none'}.`;
}

function missesOf(all: SweepResult[], method: Method): number {
  return all.flatMap((result) => runsOf(result, method)).filter(({ outcome }) => outcome.stop !== 'loss').length;
}

/** Where the one full-size run of `contender` is ahead, if both methods were run. */
function aheadAtFullSize(full: SweepResult[], contender: Method, baseline: Method): string {
  const run = full.filter((result) => [contender, baseline].every((method) => runsOf(result, method)?.length > 0));
  const ahead = (measure: Measure): string => {
    const titles = run
      .filter((result) => compareMethods(result, contender, baseline, measure).ratio < 1)
      .map(({ title }) => title);
    return `${QUALITIES[measure]?.[0]} on ${listed(titles) || 'none'}`;
  };
  return run.length > 0
    ? ` Of the ${run.length} problems run at full size, on one seed, it ${ahead('nrmse')}, and ${ahead('iterations')}.`
    : '';
}

function onMethods(question: string, { reduced, full }: Evidence, contender: Method, baseline: Method): Answer {
  const verdicts = verdictsOf(reduced, contender, baseline, ['iterations', 'nrmse']);
  const misses = `It missed the stop level in ${missesOf(reduced, contender)} of ${reduced.length * SEEDS} runs, and ${baseline} in ${missesOf(reduced, baseline)}.`;
  return {
    question,
    answer: tally(verdicts, reduced.length),
    reasons: `At reduced size, beside ${baseline}, ${contender} ${verdicts.text}. ${misses}${aheadAtFullSize(full, contender, baseline)}`,
  };
}

function onFluctuation({ reduced, rough, full }: Evidence): Answer {
  const isSharp = (result: SweepResult): boolean => fluctuationOf(result, 'pinn') >= SHARP;
  const [sharp, smooth] = [true, false].map((wanted) =>
    [...reduced, ...rough].filter((result) => isSharp(result) === wanted),
  );
  const [onSharp, onSmooth] = [sharp, smooth].map((some) => verdictsOf(some, 'pinn+pw', 'pinn', ['iterations']));
  const moved = onSmooth.wins.length + onSmooth.losses.length;
  const holds = onSharp.wins.length > sharp.length / 2 && moved < smooth.length / 2;
  const anecdotes = full
    .filter((result) => runsOf(result, 'pinn').length > 0)
    .map((result) => {
      const [plain, weighted] = (['pinn', 'pinn+pw'] as const).map((method) => runsOf(result, method)[0].outcome);
      const iterations = ({ iterations, stop }: typeof plain): string =>
        `${stop === 'loss' ? '' : 'over '}${whole(iterations)}`;
      return `${result.title} (fluctuation ${plain.fluctuation.toFixed(1)}) takes ${iterations(weighted)} iterations with PW and ${iterations(plain)} without`;
    });
  return {
    question: 'Does PW speed up training whose loss fluctuates sharply, and leave smooth training alone?',
    answer: `${holds ? 'Yes' : 'No'}: it clearly speeds up ${onSharp.wins.length || 'none'} of ${sharp.length} fluctuating cases, and changes ${moved || 'none'} of ${smooth.length} smooth ones.`,
    reasons: [
      sharp.length > 0
        ? `At reduced size, where the plain run's fluctuation is ${SHARP} or more, PW ${onSharp.text}.`
        : `No plain run at reduced size has a fluctuation of ${SHARP} or more.`,
      smooth.length > 0 && `Where it is less, PW ${onSmooth.text}.`,
      `At full size, on one seed, ${anecdotes.join('; ')}.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function onSearch({ searches }: Evidence, chosen: 'best' | 'worst'): Answer {
  const verdicts = verdictsOf(
    searches.map((search) => search[chosen]),
    'pinn+pw',
    'pinn',
    SEARCH_MEASURES,
  );
  const count = (names: string[]): string => `${names.length || 'none'} of ${searches.length} problems`;
  return {
    question: chosen === 'best' ? 'Does PW help once e, q and its terms are tuned?' : 'Can PW hurt?',
    answer:
      chosen === 'best'
        ? tally(verdicts, searches.length)
        : `${verdicts.losses.length > 0 ? 'Yes' : 'No'}: badly set, it loses on ${count(verdicts.losses)}.`,
    reasons: `With SOAP, on fresh seeds, the ${chosen} of ${searches[0].candidates.length} settings ${verdicts.text}.`,
  };
}

export const answersOf = (evidence: Evidence): Answer[] => [
  onMethods('Does GA-PINN beat PINN, as the paper claims?', evidence, 'ga-pinn', 'pinn'),
  onMethods('Does GA-PINN beat PINN with the same labels as a plain loss term?', evidence, 'ga-pinn', 'pinn+data'),
  onFluctuation(evidence),
  onMethods('Does GA-PINN + PW mostly beat GA-PINN, as the paper claims?', evidence, 'ga-pinn+pw', 'ga-pinn'),
  onSearch(evidence, 'best'),
  onSearch(evidence, 'worst'),
];
