/** A lesson's text: paragraphs with `$…$` for mathematics, and `$$…$$` for a line of it. All else is plain text. */
export type Block = { line: string } | { paragraph: { text: string; isMath: boolean }[] };

/** Inline formulas are matched too, so that two of them side by side are not taken for the start of a line. */
const FORMULA = /(\$\$.+?\$\$|\$[^$]+\$)/s;

function blocksIn(paragraph: string): Block[] {
  const blocks: Block[] = [];
  for (const [at, part] of paragraph.split(FORMULA).entries()) {
    const [isMath, last] = [at % 2 === 1, blocks.at(-1)];
    const span = { text: isMath ? part.slice(1, -1) : part, isMath };
    if (isMath && part.startsWith('$$')) blocks.push({ line: part.slice(2, -2) });
    else if (last && 'paragraph' in last) last.paragraph.push(span);
    else if (part.trim()) blocks.push({ paragraph: [span] });
  }
  return blocks;
}

export const blocksOf = (text: string): Block[] => text.split(/\n\s*\n/).flatMap(blocksIn);
