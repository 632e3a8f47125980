import type { ReactNode } from 'react';
import { BUILTIN_PROBLEMS, builtinName } from '../../problem/builtin';
import { chooseProblem } from '../state/edit';
import { useStore } from '../state/store';

const OFFERED = Object.entries(BUILTIN_PROBLEMS).map(([name, text]) => ({
  name,
  title: /^title (.*)$/m.exec(text)?.[1] ?? name,
}));

export function ProblemPicker(): ReactNode {
  const text = useStore((state) => (state.requested ?? state.plan).recipes[0].problem);
  const title = useStore((state) => state.problem.title);
  const name = builtinName(text);
  return (
    <label
      className="control large"
      aria-description="The equation to solve. Each opens with a comparison that suits it."
    >
      <span>Problem</span>
      <select value={name ?? ''} onChange={({ target }) => chooseProblem(BUILTIN_PROBLEMS[target.value])}>
        {name === null && <option value="">{title}</option>}
        {OFFERED.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
