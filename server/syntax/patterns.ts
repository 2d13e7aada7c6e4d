import { LIMITS } from '../../shared/limits.ts';
import { withinCpuTime } from './deadline.ts';

/** Undefined where a pattern is past the limit, which each caller reads in the way that is safe for it. */
export type Matcher = (text: string) => boolean | undefined;

/** Once it has run out of time, or is too large to compile, it is not tried again. */
export function limited(matches: (text: string) => boolean): Matcher {
  let isPastLimit = false;
  return (text) => {
    if (isPastLimit) return undefined;
    const result = withinCpuTime(LIMITS.patternMilliseconds, () => {
      try {
        return matches(text);
      } catch {
        return undefined;
      }
    });
    isPastLimit = result === undefined;
    return result;
  };
}

/** With no group and few choices, a glob's regular expression has little to backtrack over. */
function isTame(glob: string): boolean {
  const choices = glob.replace(/\/\*\*$/, '').match(/\*+|\{/g) ?? [];
  return glob.length < 1000 && choices.length <= 3 && !/[()|+]|\.\./.test(glob);
}

/** Whether any of the globs matches a path with `/` between its parts. */
export function globMatcher(globs: readonly string[]): Matcher {
  // Loaded here, as most runs match no glob.
  const micromatch = require('micromatch') as typeof import('micromatch');
  const anyOf = (some: readonly string[]): ((text: string) => boolean) => {
    let matchers: ((text: string) => boolean)[] | undefined;
    return (text) =>
      (matchers ??= some.map((glob) => micromatch.matcher(glob, { dot: true, nonegate: true }))).some(
        (matches) => matches(text),
      );
  };
  const tame = anyOf(globs.filter((glob) => glob !== '' && isTame(glob)));
  const others = globs.filter((glob) => !isTame(glob));
  if (others.length === 0) return tame;
  const wild = limited(anyOf(others));
  return (text) => tame(text) || wild(text);
}
