import { app, session } from 'electron';
import { APP_URL } from './app-scheme.ts';

/** The page is the studio and stays so: it opens nothing, goes nowhere, and has no device or permission. */
export function confinePages(): void {
  const { defaultSession } = session;
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_contents, permission, grant) => grant(isAllowed(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  // Its dictionaries would be downloaded, and the app contacts nobody.
  defaultSession.setSpellCheckerLanguages([]);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.url === APP_URL || event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}
