import type { Experiment } from '../../experiment/experiment';
import { runLabels } from '../../experiment/runLabels';
import { OPTIMIZERS } from '../../train/optimizers/table';
import type { Settings } from '../../train/settings';
import { stageAt } from '../../train/stages';
import type { Change } from '../../train/state';

function stagePhrase({ iteration, setting, value }: Change): string[] {
  if (iteration === 0) return [];
  return setting === 'optimizer' ? [OPTIMIZERS[value].label] : setting === 'width' ? [`width ${value}`] : [];
}

/** A run is named by its first stage and then by the others, so that it keeps its name as it goes through them. */
export function labelsOf({ configs }: Experiment, now: Settings[]): string[] {
  const first = configs.map((config, run) => {
    const { optimizer, width } = stageAt(config, 0).settings;
    return { ...now[run], optimizer, width };
  });
  return runLabels(configs[0].problem, first).map((label, run) =>
    [label, ...configs[run].changes.flatMap(stagePhrase)].join(', then '),
  );
}
