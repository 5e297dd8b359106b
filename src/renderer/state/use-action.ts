import { type UseMutationOptions, type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import type { RunningJob } from './engine-events.ts';

/** A mutation that does not start again while it is under way. A disabled button comes a render too late for that. */
export function useAction<Result, Input = void>(
  options: UseMutationOptions<Result, Error, Input>,
): UseMutationResult<Result, Error, Input> {
  const mutation = useMutation(options);
  const isUnderWay = useRef(false);
  const mutate = (input: Input): void => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    // The error is in the mutation's state.
    void mutation
      .mutateAsync(input)
      .catch(() => {})
      .finally(() => {
        isUnderWay.current = false;
      });
  };
  return { ...mutation, mutate: mutate as typeof mutation.mutate };
}

/** What submitting a form does, and how far that has come. */
export interface FormAction {
  submit(): void;
  isBusy?: boolean;
  running?: RunningJob;
  error?: unknown;
}

/** For a form whose work is one request. `useJob` is for one that starts a job. */
export function useSubmit(send: () => Promise<unknown>): FormAction {
  const { mutate, isPending, error } = useAction({ mutationFn: send });
  return { submit: () => mutate(), isBusy: isPending, error };
}
