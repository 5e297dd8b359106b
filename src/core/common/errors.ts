/** The user's input cannot be used. The message names the cause and the place; the command line exits with 2. */
export class InputError extends Error {}

/** Someone else changed the thing since the caller read it. */
export class ConflictError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Says where bad input lies, such as in which file. Any other error stays as it is. */
export function withPlace(place: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
}
