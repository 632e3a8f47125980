import type { ReactNode } from 'react';
import { builtinName, GALLERY, NAMED_PROBLEMS, titleOf } from '../../problem/builtin';
import { chooseProblem } from '../state/edit';
import { useStore } from '../state/store';
import { ProblemOptions } from './ProblemOptions';

export function ProblemPicker(): ReactNode {
  const text = useStore((state) => (state.requested ?? state.experiment).configs[0].problem);
  const name = builtinName(text) ?? Object.keys(GALLERY).find((each) => GALLERY[each] === text);
  return (
    <label className="control large" aria-description="The equation to solve. Each opens with the runs that suit it.">
      <span>Problem</span>
      <select value={name ?? ''} onChange={({ target }) => chooseProblem(NAMED_PROBLEMS[target.value])}>
        {!name && <option value="">{titleOf(text)}</option>}
        <ProblemOptions />
      </select>
    </label>
  );
}
