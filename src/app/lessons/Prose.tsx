import type { ReactNode } from 'react';
import { blocksOf } from '../../lessons/prose';
import { Tex } from '../ui/Tex';

export const Prose = ({ text }: { text: string }): ReactNode =>
  blocksOf(text).map((block, index) =>
    'line' in block ? (
      <p key={index} className="display" tabIndex={0}>
        <Tex>{`\\displaystyle ${block.line}`}</Tex>
      </p>
    ) : (
      <p key={index}>{block.paragraph.map(({ text, isMath }, at) => (isMath ? <Tex key={at}>{text}</Tex> : text))}</p>
    ),
  );
