/** LaTeX for an expression as it was written. Names hold only letters, digits and "_", so none can become a command. */
import type { Syntax } from './syntax';

const GREEK = new Set(
  `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega
   varepsilon varphi Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega`.split(/\s+/),
);

const word = (text: string): string =>
  GREEK.has(text) ? `\\${text} ` : text.length === 1 ? text : `\\mathrm{${text}}`;

/** nu → ν, x10 → x₁₀, u_xx → u with xx below. */
export function nameTex(name: string): string {
  const [head, ...rest] = name.split('_');
  const [, stem, index] = /^(.*?)(\d*)$/.exec(head) ?? [];
  const subscripts = [index, ...rest].filter(Boolean).map((part) => (GREEK.has(part) ? word(part) : part));
  return subscripts.length > 0 ? `${word(stem)}_{${subscripts.join(',')}}` : word(stem);
}

const bracketed = (tex: string): string => `\\left(${tex}\\right)`;
/** Where the layout already groups, the user's brackets are not needed. */
const bare = (syntax: Syntax): string => texOf(syntax.kind === 'group' ? syntax.inner : syntax);
const operand = (syntax: Syntax): string => (syntax.kind === 'negative' ? bracketed(texOf(syntax)) : texOf(syntax));
const simple = (syntax: Syntax): string => (syntax.kind === 'name' ? texOf(syntax) : bracketed(bare(syntax)));

function numberTex(text: string): string {
  const [mantissa, exponent] = text.toLowerCase().split('e');
  if (exponent === undefined) return mantissa;
  return `${mantissa === '1' ? '' : `${mantissa} \\cdot `}10^{${Number(exponent)}}`;
}

function callTex(name: string, args: Syntax[]): string {
  const [first, ...rest] = args;
  switch (name) {
    case 'sqrt':
      return `\\sqrt{${bare(first)}}`;
    case 'abs':
      return `\\left|${bare(first)}\\right|`;
    case 'lap':
      return `\\Delta ${simple(first)}`;
    case 'dn':
      return `\\partial_n ${simple(first)}`;
    case 'd':
      return `\\partial_{${rest.map(texOf).join(' ')}} ${simple(first)}`;
    default:
      return `\\operatorname{${name}}\\!${bracketed(args.map(texOf).join(', '))}`;
  }
}

/** A dot is needed only before a digit, and before a fraction that would read as a mixed number. */
const juxtapose = (parts: string[]): string =>
  parts.reduce((left, right) => `${left} ${/^([\d.]|\\frac)/.test(right) ? '\\cdot' : '\\,'} ${right}`);

const factorsTex = (factors: Syntax[]): string =>
  factors.length === 1 ? bare(factors[0]) : juxtapose(factors.map(operand));

/** a*b/c*d is a fraction of a·b over c, times d. Divisors in a row share one denominator. */
function productTex({ first, rest }: Extract<Syntax, { first: Syntax }>): string {
  const sign = first.kind === 'negative' ? '-' : '';
  const fractions = [{ above: [first.kind === 'negative' ? first.inner : first], below: [] as Syntax[] }];
  for (const { operator, operand: factor } of rest) {
    const last = fractions[fractions.length - 1];
    if (operator === '/') last.below.push(factor);
    else if (last.below.length === 0) last.above.push(factor);
    else fractions.push({ above: [factor], below: [] });
  }
  const parts = fractions.map(({ above, below }) =>
    below.length > 0 ? `\\frac{${factorsTex(above)}}{${factorsTex(below)}}` : juxtapose(above.map(operand)),
  );
  return sign + juxtapose(parts);
}

export function texOf(syntax: Syntax): string {
  switch (syntax.kind) {
    case 'number':
      return numberTex(syntax.token.text);
    case 'name':
      return nameTex(syntax.token.text);
    case 'call':
      return callTex(syntax.token.text, syntax.args);
    case 'group':
      return bracketed(texOf(syntax.inner));
    case 'negative':
      return `-${operand(syntax.inner)}`;
    case 'power': {
      const { base, exponent } = syntax;
      const isOpen =
        base.kind === 'call'
          ? /^(d|dn|lap)$/.test(base.token.text)
          : base.kind === 'number' && /e/i.test(base.token.text);
      return `${isOpen ? bracketed(texOf(base)) : texOf(base)}^{${bare(exponent)}}`;
    }
    case 'product':
      return productTex(syntax);
    case 'sum':
      return [texOf(syntax.first), ...syntax.rest.map((next) => `${next.operator} ${operand(next.operand)}`)].join(' ');
  }
}
