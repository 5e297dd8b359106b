import { usePreferences } from './preferences.ts';

export function followTheme(): void {
  const systemDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    document.documentElement.dataset.theme = theme === 'system' ? (systemDark.matches ? 'dark' : 'light') : theme;
  };
  systemDark.addEventListener('change', apply);
  usePreferences.subscribe(({ theme }, before) => theme !== before.theme && apply());
  apply();
}
