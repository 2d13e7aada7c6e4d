/** Holds the mock model's stream until a test opens it. */
export function gate() {
  let open = () => {};
  return { opened: new Promise<void>((resolve) => (open = resolve)), open };
}
