/** The training loop of an exported script, with only the lines that its method needs. */
import {
  hasDataTerm,
  hasFixedPoints,
  hasRate,
  isAdversarial,
  isWeighted,
  type Settings,
  usesRad,
} from '../train/settings';

const indented = (lines: (string | false)[], depth: number): string =>
  lines.flatMap((line) => (line === false ? [] : [' '.repeat(4 * depth) + line])).join('\n');

export function iterationFunction(settings: Settings, hasDrifts: boolean): string {
  const stepsAtRate = hasRate(settings);
  const adversarial = isAdversarial(settings);
  const weighting = (call: string): string[] =>
    isWeighted(settings)
      ? ['for term, s in zip(TERMS, squares):', '    if term.weighting:', `        term.weighting.${call}(s)`]
      : [];
  const batches = [
    'for term, batches in zip(TERMS, BATCHES):',
    '    if batches:',
    '        term.points = batches.pop(0)',
    '    else:',
    '        term.redraw(BATCH)',
  ];
  const step = [
    'objective = sum((term.rows(r) ** 2).sum() for term, r in zip(TERMS, residuals))',
    `descend(OPTIMISERS, objective${hasDataTerm(settings) ? ' + (LABELS.rows() ** 2).sum()' : ''}, RATE * decay)`,
  ];
  const body = indented(
    [
      '"""One iteration. Returns the unweighted physics loss from just before its step."""',
      stepsAtRate && 'decay = DECAY ** -(min(iteration, DECAY_STEPS) / DECAY_STEPS)',
      ...(adversarial ? ['if ADVERSARIAL[0] <= iteration < ADVERSARIAL[1]:', '    adversarial_steps(decay)'] : []),
      ...(hasFixedPoints(settings) ? [] : batches),
      ...(hasDrifts ? ['for term in TERMS:', '    term.follow_constants()'] : []),
      'residuals = [term.residuals() for term in TERMS]',
      'squares = [(r.detach() ** 2).sum(dim=1) for r in residuals]',
      'loss = float(sum(term.weight * s.mean() for term, s in zip(TERMS, squares)))',
      'if not STOP_LOSS < loss < math.inf:',
      '    return loss',
      ...weighting('before_step'),
      ...(stepsAtRate ? step : ['OPTIMISER.step(iteration)']),
      ...weighting('after_step'),
      ...(stepsAtRate
        ? [
            `for optimiser in OPTIMISERS${adversarial ? ' + [D_OPTIMISER]' : ''}:`,
            '    optimiser.after_iteration(iteration + 1 - OPTIMISER_START)',
          ]
        : []),
      ...(usesRad(settings) ? ['if (iteration + 1) % RESAMPLE_EVERY == 0:', '    resample(TERMS[0])'] : []),
      'return loss',
    ],
    1,
  );
  return `def train_once(iteration):\n${body}`;
}

export function mainFunction(hasExact: boolean): string {
  const error = [
    'x = draw(TERMS[0].region, 10_000)[:, : len(LOWER)]',
    'truth = torch.stack([tensor(u).expand(len(x)) for u in exact(*x.T)], dim=1)',
    'print(f"NRMSE {float((predict(x).detach() - truth).norm() / truth.norm()):.3e}")',
  ];
  const body = indented(
    [
      'parser = argparse.ArgumentParser(description=__doc__)',
      'parser.add_argument("--steps", type=int, default=STEPS, help="how many more iterations to train")',
      'parser.add_argument("--points", type=int, help="draws this many equation points afresh")',
      'parser.add_argument("--out", help="a file for the trained layers")',
      'options = parser.parse_args()',
      'torch.manual_seed(SEED)',
      'if options.points:',
      '    TERMS[0].redraw(options.points)',
      '    if TERMS[0].weighting:',
      '        TERMS[0].weighting.even_out(options.points)',
      'for step, iteration in enumerate(range(START, START + options.steps)):',
      '    loss = train_once(iteration)',
      '    is_over = not STOP_LOSS < loss < math.inf',
      '    if is_over or step < 10 or (step + 1) % max(1, options.steps // 20) == 0:',
      '        print(f"iteration {iteration}  loss {loss:.7e}", flush=True)',
      '    if is_over:',
      '        break',
      'for name in FOUND:',
      '    print(f"found {name} {float(found(name).detach()):.7g}")',
      ...(hasExact ? error : []),
      'if options.out:',
      '    torch.save({"G": G, "THETA": THETA}, options.out)',
    ],
    1,
  );
  return `def main():\n${body}`;
}
