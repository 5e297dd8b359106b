import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import type { Api } from '../../src/engine/server/api.ts';

export type Client = TRPCClient<Api>;

export function clientOf({ origin, token }: { origin: string; token: string }): Client {
  const headers = { authorization: `Bearer ${token}` };
  return createTRPCClient<Api>({ links: [httpLink({ url: `${origin}/api/trpc`, methodOverride: 'POST', headers })] });
}

/** What the engine has acknowledged, and what it was asked to write, over all its lives. */
export interface Ledger {
  edits: { problem: number; revision: number; literal: string }[];
  imports: string[];
  runs: number[];
  exports: { out: string; isDone: boolean }[];
}

export function emptyLedger(): Ledger {
  return { edits: [], imports: [], runs: [], exports: [] };
}
