import type { ReactNode } from 'react';
import { BUILTIN_PROBLEMS, GALLERY, titleOf } from '../../problem/builtin';

/** For a `select`. Each value is a key of `NAMED_PROBLEMS`. */
export const ProblemOptions = (): ReactNode =>
  Object.entries({ 'From the paper': BUILTIN_PROBLEMS, Gallery: GALLERY }).map(([label, problems]) => (
    <optgroup key={label} label={label}>
      {Object.entries(problems).map(([name, text]) => (
        <option key={name} value={name}>
          {titleOf(text)}
        </option>
      ))}
    </optgroup>
  ));
