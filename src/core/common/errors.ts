/** The user's input cannot be used. The message names the cause and the place; the command line exits with 2. */
export class InputError extends Error {}

/** Someone else changed the thing since the caller read it. */
export class ConflictError extends Error {}
