/** `npm run bench`: prints Markdown tables, for docs/performance.md. */
import { cpus } from 'node:os';
import { Argument, program } from 'commander';
import { GALLERY } from '../src/problem/builtin';
import { InputError } from '../src/problem/problem';
import { accuracy, ACCURACY_PROBLEMS, quickPresets } from './suites/accuracy';
import { gallery } from './suites/gallery';
import { hostCost } from './suites/host';
import { growth, methodCosts, startUpCosts } from './suites/methods';
import { pageCosts } from './suites/page';
import { cpuSteps, gpuSteps, type Options } from './suites/steps';
import { type Workload, workloadFrom, WORKLOADS } from './workload';

const options = (): Options => program.opts<Options>();

program
  .name('npm run bench --')
  .option('--seconds <number>', 'how long each contender is timed', Number, 3)
  .option('--python <path>', 'a Python that has PyTorch and JAX', process.env.PYTHON ?? 'python3')
  .hook('preAction', () => console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`));

type StepSuite = (workloads: Workload[], options: Options) => Promise<void>;

function stepCommand(name: string, description: string, suites: StepSuite[]): void {
  program
    .command(name, { isDefault: name === 'steps' })
    .description(description)
    .argument('[workloads...]', 'small, paper, wide, or depth,width,points')
    .action(async (texts: string[]) => {
      for (const suite of suites) await suite(texts.length > 0 ? texts.map(workloadFrom) : WORKLOADS, options());
    });
}

stepCommand('steps', 'a training step on each engine, beside the peers', [cpuSteps, gpuSteps]);
stepCommand('cpu', 'the same, on the CPU alone', [cpuSteps]);
stepCommand('gpu', 'the same, on WebGPU alone', [gpuSteps]);
program.command('host').description('what the host spends to issue a WebGPU iteration').action(hostCost);
program.command('methods').description('every problem and method, at five sizes').action(methodCosts);
program.command('start').description('start-up, restarts, references and fields').action(startUpCosts);
program.command('growth').description('time and memory against the number of points').action(growth);
program.command('quick').description('what the runs that each problem opens with come to').action(quickPresets);
program
  .command('gallery')
  .description('what the gallery comes to with default settings')
  .addArgument(new Argument('[problems...]').choices(Object.keys(GALLERY)))
  .action(gallery);
program
  .command('page')
  .description('frame rate, drawing cost and Pause, in Chromium, after npm run build')
  .argument('[scenes...]')
  .action(pageCosts);
program
  .command('accuracy')
  .description('time to accuracy with the accurate preset')
  .addArgument(new Argument('[problems...]').choices(ACCURACY_PROBLEMS))
  .action((problems: string[]) => accuracy(problems, options()));

await program.parseAsync().catch((error: Error) => {
  if (!(error instanceof InputError)) throw error;
  program.error(error.message);
});
// The peers leave devices open.
process.exit();
