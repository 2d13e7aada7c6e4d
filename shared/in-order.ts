export type InOrder = <Result>(step: () => Result | Promise<Result>) => Promise<Result>;

/** Runs each step that it is given once the one before has settled. */
export function inOrder(): InOrder {
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    const result = last.then(step);
    last = result.catch(() => {});
    return result;
  };
}
