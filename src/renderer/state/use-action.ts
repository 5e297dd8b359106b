import { type UseMutationOptions, type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useRef } from 'react';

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
