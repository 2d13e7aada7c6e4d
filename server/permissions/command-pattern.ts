/** One character, a set of them, or any run. */
type Step = '*' | ((character: string) => boolean);

const STEP = /\[([!^]?)(\]?[^\]]*)\]|[^]/gu;

/** Whether the pattern of a `Bash(...)` rule matches the whole of one simple command. */
export function matchesCommand(pattern: string, text: string): boolean {
  return alternativesOf(pattern).some((each) => matchesWildcards(each, text));
}

/** Whether the pattern matches some command that starts with this text. */
export function mayMatchCommand(pattern: string, start: string): boolean {
  return alternativesOf(pattern).some((each) => statesAfter(stepsOf(each), start).size > 0);
}

/** `*` is any run, `?` one character and `[a-c]` a set. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const steps = stepsOf(pattern);
  return statesAfter(steps, text).has(steps.length);
}

/** The pattern that matches this text alone. */
export function escapeWildcards(text: string): string {
  return text.replace(/[*?[]/g, '[$&]');
}

function alternativesOf(pattern: string): string[] {
  if (!pattern.endsWith(':*')) return [pattern];
  const prefix = pattern.slice(0, -2);
  return [prefix, `${prefix} *`];
}

function stepsOf(pattern: string): Step[] {
  return [...pattern.replace(/\*+/g, '*').matchAll(STEP)].map(([text, negation, set]): Step => {
    if (text === '*') return '*';
    if (text === '?') return () => true;
    if (set === undefined) return (character) => character === text;
    const ranges = [...set.matchAll(/([^])(?:-([^]))?/gu)];
    return (character) =>
      ranges.some(([, low = '', high = low]) => low <= character && character <= high) === !negation;
  });
}

// All positions are followed at once. A regular expression would backtrack without end on a pattern of many stars.
function statesAfter(steps: readonly Step[], text: string): ReadonlySet<number> {
  const enter = (states: Set<number>, state: number): Set<number> =>
    steps[state] === '*' ? states.add(state).add(state + 1) : states.add(state);
  let states = enter(new Set(), 0);
  for (const character of text) {
    const next = new Set<number>();
    for (const state of states) {
      const step = steps[state];
      if (step === '*') enter(next, state);
      else if (step?.(character)) enter(next, state + 1);
    }
    states = next;
    if (states.size === 0) break;
  }
  return states;
}
