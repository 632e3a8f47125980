/** A run as programs for an engine: one for each phase of an iteration. */
import type { Op } from '../engine/contract';
import { layersOf, type Network } from '../engine/network';
import { add, exp, type Expr, min, mul, neg } from '../expr/graph';
import { adversaryOf } from './adversary';
import { Declarations, map } from './declarations';
import { METHODS } from './methods';
import type { Optimizer } from './optimizers/table';
import type { PointColumns } from './pointColumns';
import { labelsOf } from './labels';
import { DeviceModel } from './deviceModel';
import { discriminatorOf } from './model';
import { adam, sgd } from './optimizers/adam';
import { gaussNewton } from './optimizers/gaussNewton';
import type { HostStep, Parameters, StepSolver, UpdateRule } from './optimizers/optimizer';
import { soap } from './optimizers/soap';
import { type PhysicsTerm, physicsOf } from './physics';
import { type BatchSupply, batchSupply } from './resampling';
import { hasDataTerm, type Settings } from './settings';
import type { Setup } from './setup';
import { guardFinite, guardGoal } from './stopping';

/** The most iterations between two reads of the log. */
export const LOG_ROWS = 1024;

export interface TrainingProgram {
  declarations: Declarations;
  model: DeviceModel;
  /** By phase. With a `solver`, it comes between `physics` and the program `finish`. */
  programs: Record<string, Op[]>;
  terms: PhysicsTerm[];
  labelColumns?: PointColumns;
  /** The buffers of everything that is trained. */
  parameters: string[];
  hostSteps: HostStep[];
  solver?: StepSolver;
  supply?: BatchSupply;
}

/** An optimiser either updates each buffer of parameters on the device, or solves for all of them on the host. */
const IMPLEMENTATIONS: Record<
  Optimizer,
  { rule: typeof adam; solver?: never } | { rule?: never; solver: typeof gaussNewton }
> = {
  adam: { rule: adam },
  sgd: { rule: sgd },
  soap: { rule: soap },
  'gauss-newton': { solver: gaussNewton },
};

const parametersOf = (network: Network): Parameters => ({ name: network.weights, layers: layersOf(network) });

export function trainingProgram(setup: Setup): TrainingProgram {
  const { problem, labelled, weights } = setup;
  const { settings } = setup.config;
  const declarations = new Declarations();
  const model = new DeviceModel(declarations, setup);
  let labels = labelled && hasDataTerm(settings) ? labelsOf(model, labelled) : null;
  const physics = physicsOf(
    model,
    settings,
    setup.points.map(({ count }) => count),
    labels,
  );
  const supply = METHODS[settings.method].freshPoints
    ? batchSupply(
        declarations,
        setup,
        physics.terms.map(({ columns }) => columns),
      )
    : undefined;

  const iteration = declarations.persistent('iteration');
  const logRow = declarations.buffer('log.row');
  const decayRate = declarations.control('decayRate', (live) => Math.log(live.decay) / live.decaySteps);
  const decaySteps = declarations.control('decaySteps', (live) => live.decaySteps);
  /** Takes a step of each rule, at the rate that `rateOf` gives, decayed. */
  function steps(rules: UpdateRule[], name: string, rateOf: (live: Settings) => number): Op[] {
    const rate = declarations.buffer(`${name}.decayed`);
    const decayed = mul(declarations.control(name, rateOf), exp(neg(mul(decayRate, min(iteration, decaySteps)))));
    return [map(1, [rate, decayed]), ...rules.flatMap((rule) => rule.step(rate))];
  }

  const trained = [parametersOf(model.network), ...model.foundParameters.map(({ name }) => ({ name, layers: [] }))];
  const parameters = trained.map(({ name }) => name);
  const implementation = IMPLEMENTATIONS[settings.optimizer];
  const rulesFor = (list: Parameters[]): UpdateRule[] =>
    list.flatMap((each) => implementation.rule?.(declarations, each) ?? []);
  const rules = rulesFor(trained);
  const solver = implementation.solver?.(model, physics.squares);
  const programs: TrainingProgram['programs'] = { ...solver?.programs };
  const guard = guardFinite(declarations, physics.loss, parameters);
  const step = solver ? [] : steps(rules, 'rate', (live) => live.rate);

  // Declared last, so that the physics pass is the same kernel with an adversary as without.
  if (labelled && weights.discriminator) {
    labels = labelsOf(model, labelled);
    const network = discriminatorOf(problem, settings);
    parameters.push(declarations.persistent(network.weights, weights.discriminator).name);
    const { discriminator, generator } = adversaryOf(model, network, labels);
    const discriminatorRules = rulesFor([parametersOf(network)]);
    programs.discriminator = [
      ...discriminator.measure,
      ...guardFinite(declarations, discriminator.loss, [network.weights]),
      ...steps(discriminatorRules, 'discriminatorRate', (live) => live.discriminatorRate ?? 5 * live.generatorRate),
    ];
    // G's two steps share one optimiser state.
    programs.generator = [
      ...generator.measure,
      ...guardFinite(declarations, generator.loss, [model.network.weights]),
      ...steps([rules[0]], 'generatorRate', (live) => live.generatorRate),
    ];
    rules.push(...discriminatorRules);
  }

  const count = (counter: Expr): [Expr, Expr] => [counter, add(counter, 1)];
  const logged = [...declarations.logged.keys()];
  const log = declarations.buffer('log', LOG_ROWS * logged.length);
  const decide: Op[] = [
    ...(supply ? [supply.fetch] : []),
    ...physics.measure,
    ...guard,
    { kind: 'record', table: log.name, row: logRow.name, buffers: logged },
    map(1, count(logRow)),
    guardGoal(
      declarations,
      physics.loss,
      physics.lossUnit,
      physics.terms.flatMap(({ weighting }) => weighting?.rho ?? []),
    ),
  ];
  const finish = [...step, ...physics.update, map(1, count(iteration), ...(supply ? [count(supply.row)] : []))];
  Object.assign(programs, solver ? { physics: decide, finish } : { physics: [...decide, ...finish] });

  const hostSteps = rules.flatMap(({ host }) => host ?? []);
  return {
    declarations,
    model,
    programs,
    terms: physics.terms,
    labelColumns: labels?.columns,
    parameters,
    hostSteps,
    solver,
    supply,
  };
}
