/**
 * Drives one stage of a run on an engine. Its numbers depend on the config and the engine alone: not on how the iterations are
 * batched, paused, stepped, saved or resumed. Await each call before the next; `change` is safe at any time.
 */
import { type YieldControl, type Engine, HALT, type Executable } from '../engine/contract';
import { InputError } from '../problem/problem';
import { joinLog, type Submission } from './log';
import { overflowCause } from './overflow';
import { LOG_ROWS, type TrainingProgram, trainingProgram } from './program';
import { decodeFound } from './deviceModel';
import { type HostStep, previousOf } from './optimizers/optimizer';
import { AdaptivePoints } from './resampling';
import { isAdversarial, type SettingName, SETTINGS, type Settings, usesRad } from './settings';
import { batchPoints, type Setup } from './setup';
import { stageStart } from './stages';
import { type Change, type Checkpoint, type Log, type Phase, PHASES, type RunConfig, settingsAt } from './state';
import type { Snapshot, Stop, Weights } from './state';
import { HALTS, spentBudget, stopFor } from './stopping';

export interface TrainerOptions {
  from?: Checkpoint;
  /** In place of `from`: what the stage before has handed over. */
  after?: Checkpoint;
  yieldControl?: YieldControl;
  /** The clock, in milliseconds. */
  now?: () => number;
}

export class Trainer {
  iteration = 0;
  seconds = 0;
  config: RunConfig;
  private phasesDone = 0;
  /** A stop that the device decided. */
  private halt: Stop | null = null;
  /** Changes made while iterations were in flight. */
  private pending: Partial<Settings> | null = null;
  private busy = false;
  private written = '';
  private secondsPerIteration = Infinity;
  private readonly hostSteps: HostStep[];

  private constructor(
    private readonly setup: Setup,
    private readonly program: TrainingProgram,
    private readonly executable: Executable,
    private readonly adaptive: AdaptivePoints | undefined,
    private readonly options: TrainerOptions,
  ) {
    this.config = setup.config;
    const start = stageStart(setup.config, (options.from ?? options.after)?.iteration ?? 0);
    // An optimiser counts its own iterations.
    const own = program.hostSteps.map((step) => ({ ...step, next: (at: number) => start + step.next(at - start) }));
    this.hostSteps = [...own, ...(adaptive ? [adaptive] : [])];
  }

  static async create(engine: Engine, setup: Setup, options: TrainerOptions = {}): Promise<Trainer> {
    const program = trainingProgram(setup);
    const { declarations, terms } = program;
    const adaptive = usesRad(setup.config.settings)
      ? new AdaptivePoints(declarations, engine, setup, terms[0], () => trainer.weights())
      : undefined;
    const { from, after } = options;
    const misfit = from && declarations.state.find((name) => from.buffers[name]?.length !== declarations.lengths[name]);
    if (misfit)
      throw new InputError(
        `The saved state does not fit the run's settings: "${misfit}" is missing or has another size.`,
      );

    const executable = await declarations.build(engine, program.programs, options.yieldControl);
    const trainer: Trainer = new Trainer(setup, program, executable, adaptive, options);
    terms.forEach(({ columns }, term) => columns.write(executable, setup.points[term]));
    if (setup.labelled) program.labelColumns?.write(executable, setup.labelled.points);
    if (from) trainer.restore(from, declarations.state);
    else if (after) trainer.restore(after, Object.keys(after.buffers));
    if (!from) await trainer.copyParameters('current', 'previous');
    return trainer;
  }

  private restore({ iteration, phasesDone, seconds, stop, buffers }: Checkpoint, names: string[]): void {
    Object.assign(this, { iteration, phasesDone, seconds });
    for (const name of names) this.executable.write(name, buffers[name]);
    this.adaptive?.restore(this.executable, buffers[this.adaptive.draw]);
    this.halt = HALTS.some((reason) => reason === stop?.reason) ? stop : null;
  }

  get settings(): Settings {
    return { ...settingsAt(this.config, this.iteration), ...this.pending };
  }

  get stop(): Stop | null {
    return this.halt ?? spentBudget(this.settings, this.iteration, this.seconds);
  }

  change(settings: Partial<Settings>): void {
    const names = Object.keys(settings) as SettingName[];
    const fixed = names.find((name) => !SETTINGS[name].live);
    if (fixed) throw new InputError(`${SETTINGS[fixed].label} cannot change during a run.`);
    this.pending = { ...this.pending, ...settings };
    if (!this.busy) this.recordChanges();
  }

  private recordChanges(): void {
    const { iteration, pending } = this;
    if (!pending) return;
    this.pending = null;
    // Part of this iteration has run under the old settings, so the new ones wait for the next.
    const at = this.phasesDone > 0 && !this.halt ? iteration + 1 : iteration;
    const kept = this.config.changes.filter((change) => change.iteration !== at || !(change.setting in pending));
    const before = settingsAt({ ...this.config, changes: kept }, at);
    const made = Object.entries(pending)
      .filter(([setting, value]) => String(value) !== String(before[setting as SettingName]))
      .map(([setting, value]) => ({ iteration: at, setting, value }) as Change);
    this.config = { ...this.config, changes: [...kept, ...made].sort((a, b) => a.iteration - b.iteration) };
    // The device decides afresh whether its rule still holds. A larger budget is no cure for divergence.
    if (Object.keys(pending).some((name) => !['steps', 'seconds'].includes(name))) this.halt = null;
  }

  private phases(settings: Settings): readonly Phase[] {
    const inRange =
      this.iteration >= settings.adversarialFrom && this.iteration < (settings.adversarialUntil ?? Infinity);
    return (isAdversarial(settings) && inRange) || this.phasesDone > 0 ? PHASES : ['physics'];
  }

  /** How many iterations can run from here with no word from the host. */
  private submissionLength(settings: Settings): number {
    const { iteration } = this;
    if (this.phasesDone > 0 || this.program.solver) return 1;
    const events = [
      settings.steps,
      settings.adversarialFrom,
      settings.adversarialUntil ?? Infinity,
      ...this.config.changes.map((change) => change.iteration),
      ...this.hostSteps.map((step) => step.next(iteration)),
    ];
    const affordable =
      settings.seconds === null ? Infinity : (settings.seconds - this.seconds) / this.secondsPerIteration / 2;
    const next = events.reduce((first, event) => (event > iteration ? Math.min(first, event) : first), Infinity);
    return Math.min(next - iteration, LOG_ROWS, Math.max(1, Math.floor(affordable)));
  }

  private async issue(phases: readonly Phase[], count: number): Promise<void> {
    const { executable, iteration } = this;
    const { supply, solver } = this.program;
    const rows = supply?.rows ?? count;
    executable.write(HALT, [0]);
    executable.write('log.row', [0]);
    for (let done = 0; done < count; done += rows) {
      const times = Math.min(rows, count - done);
      supply?.send(executable, iteration + done, iteration + done + times);
      await executable.run(phases, times);
    }
    await solver?.run(executable, this.options.yieldControl);
    if (solver) await executable.run(['finish']);
  }

  /** Runs at most `most` iterations, or just the next phase, and reads what happened. */
  private async runSubmission(most: number, onePhase: boolean): Promise<Submission> {
    const { executable, iteration: firstIteration, seconds: startSeconds, settings } = this;
    const now = this.options.now ?? ((): number => performance.now());
    const start = now();
    const all = this.phases(settings);
    const phases = all.slice(this.phasesDone, onePhase ? this.phasesDone + 1 : undefined);
    this.busy = true;
    try {
      this.writeControls(settings);
      await this.issue(phases, Math.min(most, this.submissionLength(settings)));
      const [[halt], [iteration], [rows], table] = await executable.read([HALT, 'iteration', 'log.row', 'log']);
      const reason = HALTS[halt];
      this.iteration = iteration;
      if (reason) await this.haltFor(reason, settings);
      // A goal is met within the physics phase, after any adversarial steps.
      if (reason) this.phasesDone = reason === 'diverged' ? 0 : all.length - 1;
      else this.phasesDone = iteration > firstIteration ? 0 : this.phasesDone + 1;
      for (const step of this.hostSteps) {
        if (step.next(firstIteration) === iteration) await step.run(executable, iteration, this.options.yieldControl);
      }
      this.seconds += (now() - start) / 1000;
      this.secondsPerIteration = (this.seconds - startSeconds) / Math.max(1, iteration - firstIteration);
      if (this.stop && !this.halt && this.phasesDone === 0) await this.checkLastStep(settings);
      return { table, rows, firstIteration, seconds: [startSeconds, this.seconds], adversarial: all.length > 1 };
    } finally {
      this.busy = false;
      this.recordChanges();
    }
  }

  /** Divergence shows in the next iteration's loss, so a run that has spent its budget measures one more and steps no further. */
  private async checkLastStep(settings: Settings): Promise<void> {
    this.writeControls({ ...settings, stopLoss: Number.MAX_VALUE });
    await this.issue(['physics'], 1);
    const [[halt]] = await this.executable.read([HALT]);
    if (HALTS[halt] === 'diverged') await this.haltFor('diverged', settings);
  }

  private async haltFor(reason: Stop['reason'], settings: Settings): Promise<void> {
    this.halt = stopFor(reason, settings, this.iteration, () => overflowCause(this.setup));
    if (reason === 'diverged') await this.copyParameters('previous', 'current');
  }

  private writeControls(settings: Settings): void {
    const text = JSON.stringify(settings);
    if (text !== this.written) this.program.declarations.writeControls(this.executable, settings);
    this.written = text;
  }

  private async copyParameters(from: 'current' | 'previous', to: 'current' | 'previous'): Promise<void> {
    const { parameters, declarations } = this.program;
    const names = { current: parameters, previous: parameters.map((name) => previousOf(declarations, name).name) };
    (await this.executable.read(names[from])).forEach((values, k) => this.executable.write(names[to][k], values));
  }

  /** Runs that many iterations, or fewer if the run stops. One that is partly done counts as one. */
  async advance(iterations: number): Promise<Log> {
    const end = this.iteration + iterations;
    const submissions: Submission[] = [];
    while (this.iteration < end && !this.stop) submissions.push(await this.runSubmission(end - this.iteration, false));
    return joinLog(this.program.declarations.logged, submissions);
  }

  async stepPhase(): Promise<{ phase: Phase; log: Log }> {
    const phase = this.phases(this.settings)[this.phasesDone];
    return {
      phase,
      log: joinLog(this.program.declarations.logged, this.stop ? [] : [await this.runSubmission(1, true)]),
    };
  }

  private async read(others: string[]): Promise<{ weights: Weights; others: Float32Array[] }> {
    const { parameters } = this.program;
    const { problem } = this.setup;
    const values = await this.executable.read([...parameters, ...others]);
    const weights = {
      generator: values[0],
      found: problem.found.map((_, k) => decodeFound(problem, k, values[1 + k][0])),
      discriminator: this.setup.weights.discriminator && values[parameters.length - 1],
    };
    return { weights, others: values.slice(parameters.length) };
  }

  private async weights(): Promise<Weights> {
    return (await this.read([])).weights;
  }

  async snapshot(): Promise<Snapshot> {
    const { iteration, seconds, setup, program, adaptive } = this;
    const { weights, others } = await this.read(program.terms.flatMap(({ weighting }) => weighting?.state ?? []));
    const points = program.supply ? batchPoints(setup.problem, setup.config.settings, iteration) : setup.points;
    let weighted = 0;
    const terms = program.terms.map(({ weighting }, term) => ({
      points: term === 0 && adaptive ? adaptive.points : points[term],
      logWeights: weighting && weighting.logWeights(others[weighted++]),
    }));
    return { iteration, seconds, weights, terms };
  }

  /** A checkpoint without the optimiser's state, for the next stage. */
  handOver(): Promise<Checkpoint> {
    const { parameters, terms } = this.program;
    const ofPoints = [...terms.map(({ weighting }) => weighting?.state), this.adaptive?.draw];
    return this.checkpoint(['iteration', ...parameters, ...ofPoints.filter((name) => name !== undefined)]);
  }

  async checkpoint(state = this.program.declarations.state): Promise<Checkpoint> {
    const { iteration, phasesDone, seconds, stop } = this;
    const values = await this.executable.read(state);
    return {
      iteration,
      phasesDone,
      seconds,
      stop,
      buffers: Object.fromEntries(state.map((name, k) => [name, values[k]])),
    };
  }

  dispose(): void {
    this.executable.dispose();
    this.adaptive?.dispose();
  }
}
