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

/**
 * No deadline interrupts V8 while it compiles a regular expression. That takes time exponential in the
 * alternatives that can match nothing, as in `(|)(|)(|)`, and in nested repeats. So these are counted first.
 */
export function compilesQuickly(source: string): boolean {
  const plain = source
    .replace(/\\(?:k<\w*>|\w+)|\[[^\][]*\]/g, '')
    .replace(/\\./g, 'x')
    .replace(/\{[\d,]*\}/g, '*');
  const branches = plain.match(/\|[^|()]*/g) ?? [];
  const mayBeEmpty = branches.filter((branch) => !/[\w\x80-\uffff](?![?*])/.test(branch));
  return mayBeEmpty.length + (plain.match(/\)[*+]/g)?.length ?? 0) <= LIMITS.patternForks;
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
  const usable = globs.filter((glob) =>
    compilesQuickly(glob.replaceAll(',', '|').replaceAll('{', '(').replaceAll('}', ')')),
  );
  const otherwise = usable.length < globs.length ? undefined : false;
  const tame = anyOf(usable.filter((glob) => glob !== '' && isTame(glob)));
  const others = usable.filter((glob) => !isTame(glob));
  const wild = others.length > 0 ? limited(anyOf(others)) : () => false;
  return (text) => {
    const result = tame(text) || wild(text);
    return result === false ? otherwise : result;
  };
}
