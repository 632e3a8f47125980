import type { ReactNode } from 'react';

const PATHS = {
  play: 'M7 4.5v11l9-5.5z',
  pause: 'M6.5 5h1.5v10h-1.5zM12 5h1.5v10h-1.5z',
  step: 'M5.5 5v10l7-5zM15 5v10',
  reset: 'M4.5 4v4h4M4.8 7.8a5.8 5.8 0 1 1-.4 3.7',
  slow: 'M6 3.5h8M6 16.5h8M6.8 3.5c0 4.5 6.4 8.5 6.4 13M13.2 3.5c0 4.5-6.4 8.5-6.4 13',
  link: 'M8.5 11.5l3-3M9 6l1.2-1.2a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.2 1.2a3.5 3.5 0 0 1-5-5L6 9',
  folder: 'M3 5h5l1.5 2H17v8.5H3z',
  gauge: 'M4 15a7 7 0 1 1 12 0M10 12l3-4',
  theme: 'M10 3.5a6.5 6.5 0 1 0 6.5 7.5A5.2 5.2 0 0 1 10 3.5z',
  enlarge: 'M11.5 4.5h4v4M8.5 15.5h-4v-4M15.5 4.5l-4 4M4.5 15.5l4-4',
  download: 'M10 3.5v9M6.5 9l3.5 3.5L13.5 9M4.5 16h11',
  plus: 'M10 5v10M5 10h10',
  close: 'M6 6l8 8M14 6l-8 8',
  edit: 'M4 16l.8-3.4 8.4-8.4 2.6 2.6-8.4 8.4zM11.5 5.9l2.6 2.6',
  table: 'M3.5 4.5h13v11h-13zM3.5 8.5h13M8 4.5v11',
  turn: 'M4 8h11l-3-3M16 12H5l3 3',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): ReactNode => (
  <svg className={`icon ${name}`} viewBox="0 0 20 20" aria-hidden>
    <path d={PATHS[name]} />
  </svg>
);
