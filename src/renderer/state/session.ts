import { create } from 'zustand';
import { until } from './timing.ts';

/** A server that was restarted has a new token, and refuses this page until it is given that. */
export const useSession = create(() => ({ isRefused: false }));

/** Like `fetch`, but a request that is refused for its token waits for a new one, and is then sent again. */
export async function fetchFromEngine(address: RequestInfo | URL, request?: RequestInit): Promise<Response> {
  for (;;) {
    if (useSession.getState().isRefused) await until(useSession, ({ isRefused }) => !isRefused);
    const response = await fetch(address, request);
    if (response.status !== 401) return response;
    useSession.setState({ isRefused: true });
  }
}

/** Trades the token in a printed address for the cookie. Without one, tells whether another tab has done so. */
export async function signIn(address = ''): Promise<boolean> {
  const token = /[\w-]{24,}/.exec(address.split('token=').at(-1) ?? '')?.[0] ?? '';
  const isAdmitted = await fetch(`/?token=${token}`, { cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  );
  if (isAdmitted) useSession.setState({ isRefused: false });
  return isAdmitted;
}
