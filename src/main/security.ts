import { app, session } from 'electron';
import { APP_URL } from './app-scheme.ts';

/** Keeps the page from opening windows, navigating elsewhere, and getting devices or permissions. */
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

/** An AppImage's launcher adds --no-sandbox by itself where user namespaces are blocked, as on Ubuntu 24.04. */
export function requireSandbox(): void {
  if (!process.env.APPDIR || !app.commandLine.hasSwitch('no-sandbox')) return;
  throw new Error(
    'This system blocks the sandbox that an AppImage needs, and the studio does not run without it. Unpack the tar.gz ' +
      'instead, and in its folder run: sudo chown root chrome-sandbox && sudo chmod 4755 chrome-sandbox',
  );
}
