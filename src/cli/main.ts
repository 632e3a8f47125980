#!/usr/bin/env node
/** The command line. Each command loads its own code, so that start-up stays quick. */
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { description, name, version } from '../../package.json';
import { NAMED_PROBLEMS } from '../problem/builtin';
import { InputError } from '../problem/problem';
import type { ExportFlags } from './export';
import {
  columnsOption,
  engineOptions,
  type PredictFlags,
  type RunFlags,
  runOptions,
  type SweepFlags,
  sweepOptions,
  wholeNumber,
} from './options';
import { print } from './terminal';

const DEFAULT_PORT = 5280;

const program = new Command(name)
  .description(`${description}.\nWithout a command, it serves the page.`)
  .configureOutput({ writeOut: (text) => print(text, '') })
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .option(
    '--port <number>',
    'The port on 127.0.0.1; 0 takes any free one.',
    wholeNumber('--port', 0, 65535),
    DEFAULT_PORT,
  )
  .action(async ({ port }: { port: number }) => {
    if (program.args.length > 0)
      throw new InputError(
        `There is no command "${program.args[0]}". The commands are ${program.commands.map((command) => command.name()).join(', ')}.`,
      );
    const { serve } = await import('./serve');
    await serve(fileURLToPath(new URL('../page', import.meta.url)), port);
  });

const runCommand = program
  .command('run')
  .summary('Train a network.')
  .description('Train a network. A setting that is not given comes from the preset, or from the saved run.')
  .argument('<problem>', `A .pde file, a saved run to resume, or one of: ${Object.keys(NAMED_PROBLEMS).join(', ')}.`)
  .action(async (source: string, flags: RunFlags) => (await import('./run')).runOne(source, flags));
runOptions().forEach((option) => runCommand.addOption(option));

const sweepCommand = program
  .command('sweep')
  .summary('Compare settings over several seeds.')
  .description('Train every combination of one or two settings on several seeds, and compare them in pairs.')
  .argument('<problem...>', 'A .pde file or a built-in name; or saved sweeps, which are merged and finished.')
  .action(async (sources: string[], flags: SweepFlags) => (await import('./sweep/sweep')).sweep(sources, flags));
sweepOptions().forEach((option) => sweepCommand.addOption(option));

program
  .command('export')
  .summary('Write a saved run as a PyTorch script or a TensorFlow.js model.')
  .argument('<run.json>', 'A saved run. One saved with --steps 0 gives a script that trains from the start.')
  .option('--pytorch <script.py>', 'A script that goes on training, with the same problem, method and weights.')
  .option('--tfjs <folder>', 'A graph model from the coordinates to the unknowns: model.json and weights.bin.')
  .action(async (run: string, flags: ExportFlags) => (await import('./export')).exportRun(run, flags));

program
  .command('lessons')
  .summary('Check that what lessons say will happen does happen.')
  .argument('[lesson.yaml...]', 'Your own lessons; without any, the built-in course.')
  .option('--seeds <n>', 'How many seeds each claim must hold on.', wholeNumber('--seeds', 1, 100), 5)
  .action(async (paths: string[], flags: { seeds: number }) => (await import('./lessons')).checkLessons(paths, flags));

const predictCommand = program
  .command('predict')
  .description("Print a trained network's values at some points, as CSV.")
  .argument('<run.json>', 'A saved run.')
  .argument('<points.csv>', 'A column for each coordinate, under its name.')
  .addOption(columnsOption('--columns', 'the points'))
  .action(async (run: string, points: string, flags: PredictFlags) =>
    (await import('./predict')).predict(run, points, flags),
  );
engineOptions().forEach((option) => predictCommand.addOption(option));

// After the commands are made, so that they do not inherit it.
program.allowExcessArguments();

// A reader such as `head` may stop listening.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') program.error(`error: The output cannot be written: ${error.message}`);
});

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof InputError)) throw error;
  program.error(`error: ${error.message}`);
});
