/** The six methods, as programs: one for each phase of an iteration. */
import type { Network, Op } from '../engine/contract';
import { layersOf } from '../engine/network';
import { add, exp, type Expr, min, mul, neg } from '../expr/graph';
import { adversaryOf } from './adversary';
import { Declarations, map } from './declarations';
import type { PointColumns } from './pointColumns';
import { labelsOf } from './labels';
import { Model } from './model';
import { discriminatorOf } from './networks';
import { adam, sgd } from './optimizers/adam';
import { gaussNewton, type Search } from './optimizers/gaussNewton';
import type { Descent, HostStep, Parameters } from './optimizers/optimizer';
import { soap } from './optimizers/soap';
import { type PhysicsTerm, physicsOf } from './physics';
import { type BatchSupply, batchSupply } from './resampling';
import type { Settings } from './settings';
import type { Setup } from './setup';
import { guardFinite, guardGoal } from './stopping';

/** The most iterations between two reads of the log. */
export const LOG_ROWS = 1024;

export interface Routine {
  declarations: Declarations;
  model: Model;
  /** By phase. With a `search`, it comes between `physics` and the program `finish`. */
  programs: Record<string, Op[]>;
  terms: PhysicsTerm[];
  labelFeed?: PointColumns;
  /** The buffers of everything that is trained. */
  parameters: string[];
  hostSteps: HostStep[];
  search?: Search;
  supply?: BatchSupply;
}

const DESCENTS = { adam, sgd, soap };

const parametersOf = (network: Network): Parameters => ({ name: network.weights, layers: layersOf(network) });

export function routineOf(setup: Setup): Routine {
  const { problem, labelled, weights } = setup;
  const { settings } = setup.config;
  const declarations = new Declarations();
  const model = new Model(declarations, problem, settings, setup.scales, weights.generator);
  let labels = labelled && settings.method === 'pinn+data' ? labelsOf(model, labelled) : null;
  const physics = physicsOf(
    model,
    settings,
    setup.points.map(({ count }) => count),
    labels,
  );
  const supply =
    settings.method === 'dgm'
      ? batchSupply(
          declarations,
          setup,
          physics.terms.map(({ feed }) => feed),
        )
      : undefined;

  const iteration = declarations.persistent('iteration');
  const logRow = declarations.buffer('log.row');
  const decayRate = declarations.control('decayRate', (live) => Math.log(live.decay) / live.decaySteps);
  const decaySteps = declarations.control('decaySteps', (live) => live.decaySteps);
  /** Takes a step of each descent, at the rate that `rateOf` gives, decayed. */
  function steps(descents: Descent[], name: string, rateOf: (live: Settings) => number): Op[] {
    const rate = declarations.buffer(`${name}.decayed`);
    const decayed = mul(declarations.control(name, rateOf), exp(neg(mul(decayRate, min(iteration, decaySteps)))));
    return [map(1, [rate, decayed]), ...descents.flatMap((descent) => descent.step(rate))];
  }

  const trained = [parametersOf(model.network), ...model.thetas.map(({ name }) => ({ name, layers: [] }))];
  const parameters = trained.map(({ name }) => name);
  const { optimizer } = settings;
  const descend = (list: Parameters[]): Descent[] =>
    optimizer === 'gauss-newton' ? [] : list.map((each) => DESCENTS[optimizer](declarations, each));
  const descents = descend(trained);
  const search = optimizer === 'gauss-newton' ? gaussNewton(model, physics.squares) : undefined;
  const programs: Routine['programs'] = { ...search?.programs };
  const guard = guardFinite(declarations, physics.loss, parameters);
  const step = search ? [] : steps(descents, 'rate', (live) => live.rate);

  // Declared last, so that the physics pass is the same kernel with an adversary as without.
  if (labelled && weights.discriminator) {
    labels = labelsOf(model, labelled);
    const network = discriminatorOf(problem, settings);
    parameters.push(declarations.persistent(network.weights, weights.discriminator).name);
    const { discriminator, generator } = adversaryOf(model, network, labels);
    const critic = descend([parametersOf(network)]);
    programs.discriminator = [
      ...discriminator.measure,
      ...guardFinite(declarations, discriminator.loss, [network.weights]),
      ...steps(critic, 'discriminatorRate', (live) => live.discriminatorRate ?? 5 * live.generatorRate),
    ];
    // G's two steps share one optimiser state.
    programs.generator = [
      ...generator.measure,
      ...guardFinite(declarations, generator.loss, [model.network.weights]),
      ...steps([descents[0]], 'generatorRate', (live) => live.generatorRate),
    ];
    descents.push(...critic);
  }

  const count = (counter: Expr): [Expr, Expr] => [counter, add(counter, 1)];
  const { logged } = declarations;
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
      physics.terms.flatMap(({ weighting }) => weighting?.rho ?? []),
    ),
  ];
  const finish = [...step, ...physics.update, map(1, count(iteration), ...(supply ? [count(supply.row)] : []))];
  Object.assign(programs, search ? { physics: decide, finish } : { physics: [...decide, ...finish] });

  const hostSteps = descents.flatMap(({ host }) => host ?? []);
  return {
    declarations,
    model,
    programs,
    terms: physics.terms,
    labelFeed: labels?.feed,
    parameters,
    hostSteps,
    search,
    supply,
  };
}
