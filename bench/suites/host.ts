/** What it costs the host to issue a WebGPU iteration, on Dawn's null backend, which validates all and runs nothing. */
import { openDawn } from '../../src/cli/engines';
import { createWebGpuEngine } from '../../src/engine/webgpu/engine';
import { BUILTIN_PROBLEMS } from '../../src/problem/builtin';
import { trainingProgram } from '../../src/train/program';
import { METHOD_NAMES } from '../../src/train/methods';
import { PHASES } from '../../src/train/state';
import { countDispatches } from '../race';
import { figure, markdown } from '../tables';
import { builtinSetup, elapsed } from '../runs';

const ITERATIONS = 500;

export async function hostCost(): Promise<void> {
  const gpu = await openDawn(['backend=null']);
  if (!gpu) throw new Error('Dawn has no null backend.');
  const engine = createWebGpuEngine(gpu);
  const rows: string[][] = [];
  for (const problem of Object.keys(BUILTIN_PROBLEMS)) {
    const row = [problem];
    for (const method of METHOD_NAMES) {
      const { declarations, programs } = trainingProgram(builtinSetup(problem, 'paper', { method }));
      const executable = await declarations.build(engine, programs);
      const phases = PHASES.filter((phase) => phase in programs);
      const dispatches = (await countDispatches(() => executable.run(phases, 100))) / 100;
      const milliseconds = await elapsed(() =>
        executable.run(phases, ITERATIONS).then(() => executable.read(['iteration'])),
      );
      row.push(`${figure(milliseconds / ITERATIONS)} (${dispatches})`);
      executable.dispose();
    }
    rows.push(row);
  }
  console.log(
    `\n### Host ms to issue an iteration with Adam (dispatches), paper preset\n\n${markdown(['', ...METHOD_NAMES], rows)}`,
  );
}
