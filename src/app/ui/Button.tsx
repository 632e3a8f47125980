import type { ButtonHTMLAttributes, ReactNode } from 'react';
import { Icon, type IconName } from './Icon';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** One sentence on what it does. */
  help: string;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export const Button = ({ help, icon, label, className = '', children, ...rest }: Props): ReactNode => (
  <button
    type="button"
    className={`button ${children ? '' : 'bare'} ${className}`}
    aria-label={label}
    aria-description={help}
    {...rest}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);
