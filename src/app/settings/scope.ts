import { useShallow } from 'zustand/shallow';
import { type Settings } from '../../train/settings';
import { useStore } from '../state/store';

/** The settings of the runs that the controls apply to, as last asked for. */
export const useScoped = (): Settings[] =>
  useStore(
    useShallow(({ requested, settings, scope }) => {
      const all = requested?.configs.map((config) => config.settings) ?? settings;
      return scope !== null && scope < all.length ? [all[scope]] : all;
    }),
  );
