/** `npm run results`: does the runs behind docs/results.md, and writes that page, the Results view and the quick presets' PW. */
import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import type { Findings } from '../src/app/results/findings';
import { trialWorkersOn } from '../src/cli/trialWorkers';
import { type EngineFlags, engineOptions } from '../src/cli/options';
import { answersOf } from './answers';
import { gather } from './gather';
import { RUN_LOG, RunLog } from './runLog';
import { manualOf } from './manual';
import { fullSection, reducedSection, searchSection } from './sections';

const program = new Command('npm run results --').option('--fresh', 'Forgets the finished runs first.');
engineOptions().forEach((option) => program.addOption(option));
const { fresh, engine = 'cpu', threads } = program.parse().opts<EngineFlags & { fresh?: boolean }>();

if (fresh) writeFileSync(RUN_LOG, '');
const evidence = await gather(new RunLog(trialWorkersOn(engine, threads)), engine !== 'cpu');
const findings: Findings = {
  answers: answersOf(evidence),
  sections: [reducedSection(evidence), fullSection(evidence.full), searchSection(evidence.searches)],
};
const quickPw = evidence.searches.map(({ preset }) => `  "${preset.name}": ${JSON.stringify(preset.pw)}`);

writeFileSync('src/experiment/quickPw.json', `{\n${quickPw.join(',\n')}\n}\n`);
writeFileSync('src/app/results/findings.json', `${JSON.stringify(findings)}\n`);
writeFileSync('docs/results.md', manualOf(findings));
for (const { question, answer } of findings.answers) console.log(`${question}\n  ${answer}`);
