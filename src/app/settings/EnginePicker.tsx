import type { ReactNode } from 'react';
import type { EngineChoice } from '../../worker/protocol';
import { chooseEngine } from '../state/edit';
import { useStore } from '../state/store';
import { ENGINE_NAMES } from '../ui/format';

export function EnginePicker(): ReactNode {
  const choice = useStore((state) => (state.requested ?? state.experiment).engine);
  const detail = useStore((state) => state.frame?.engine.detail);
  const notice = useStore((state) => state.frame?.engine.notice);
  return (
    <div className="group" data-testid="engine">
      <label
        className="control"
        aria-description="What does the arithmetic. Automatic takes WebGPU on a hardware adapter, and the CPU otherwise."
      >
        <span>Engine</span>
        <select value={choice} onChange={({ target }) => chooseEngine(target.value as EngineChoice)}>
          {Object.entries(ENGINE_NAMES).map(([name, text]) => (
            <option key={name} value={name}>
              {text}
            </option>
          ))}
        </select>
      </label>
      <p className="caption">
        {detail && `${detail}.`} {notice}
      </p>
    </div>
  );
}
