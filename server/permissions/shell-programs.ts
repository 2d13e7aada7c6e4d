// What well-known programs do with their arguments, as far as that turns text into code.
import { MARK_START } from './shell-marks.ts';

/** What the words of one simple command are. Numbers are indexes of words. */
export interface Invocation {
  /** Words that name a program or a script file: three in `sudo bash x.sh`. */
  readonly programs: number[];
  /** Words that are read as code, or as the name of a variable. */
  readonly evaluated: number[];
  /** Shell code that the command will run. */
  script?: string;
  /** Whether it takes its code from standard input. */
  reads?: 'shell' | 'code';
}

/** Programs that run the rest of their line: the short options that take a value, and the operands that come first. */
const WRAPPERS = new Map<string, readonly [valued: string, operands: number]>([
  ['builtin', ['', 0]],
  ['bunx', ['p', 0]],
  ['command', ['', 0]],
  ['doas', ['u', 0]],
  ['env', ['uC', 0]],
  ['exec', ['a', 0]],
  ['nice', ['n', 0]],
  ['nohup', ['', 0]],
  ['npx', ['p', 0]],
  ['setsid', ['', 0]],
  ['stdbuf', ['ioe', 0]],
  ['sudo', ['ugChpDRT', 0]],
  ['time', ['fo', 0]],
  ['timeout', ['sk', 1]],
  ['uvx', ['p', 0]],
  ['xargs', ['adEILnPs', 0]],
]);

const SHELL = /^(?:ba|da|k|mk|z|a|fi)?sh$/;

/** Interpreters, with the option that is followed by code. */
const INTERPRETERS: readonly (readonly [program: RegExp, option: RegExp])[] = [
  [SHELL, /^-[a-z]*c[a-z]*$/],
  [/^python[\d.]*$/, /^-[A-Za-z]*c$/],
  [/^(?:node|bun)$/, /^(?:-p?e|-p|--eval|--print)$/],
  [/^(?:perl|ruby|lua|osascript|Rscript)$/, /^-\w*[eE]$/],
  [/^php$/, /^-r$/],
  [/^(?:source|\.)$/, /^$/],
];

/** Programs that may evaluate any argument. Bash runs a command that hides in the index of a variable's name. */
const EVALUATES_ALL =
  /^(?:let|read|unset|wait|getopts|mapfile|readarray|alias|compgen|complete|hash|enable|ssh|su|watch|parallel)$/;
const DECLARES = /^(?:declare|typeset|local|export|readonly)$/;
const ASSIGNMENT = /^\w+\+?=/;

export function baseName(program: string): string {
  return program.slice(program.lastIndexOf('/') + 1);
}

/** `words` have their quotes removed. */
export function readInvocation(words: readonly string[]): Invocation {
  const invocation: Invocation = { programs: [], evaluated: [] };
  let start: number | undefined = 0;
  while (start !== undefined && start < words.length) {
    invocation.programs.push(start);
    start = readArguments(words, start, invocation);
  }
  return invocation;
}

/** Gives the index of the next program, where this one runs another. */
function readArguments(words: readonly string[], start: number, invocation: Invocation): number | undefined {
  const name = baseName(words[start] as string);
  const wrapper = WRAPPERS.get(name);
  if (name === 'command' && /^-[vV]$/.test(words[start + 1] ?? '')) return undefined;
  if (wrapper) return skipWrapper(words, start, wrapper, invocation);
  const option = INTERPRETERS.find(([program]) => program.test(name))?.[1];
  if (option) return readInterpreter(words, start, option, SHELL.test(name), invocation);

  const given = words.slice(start + 1);
  if (name === 'find') {
    const actions = given.flatMap((word, index) =>
      /^-(?:exec|ok)(?:dir)?$/.test(word) ? start + index + 2 : [],
    );
    const last = actions.pop();
    for (const action of actions) invocation.programs.push(action);
    return last;
  }
  if (name === 'eval' || name === 'trap') invocation.script = given.join(' ');
  const isEvaluated = evaluationTest(name, given);
  given.forEach((word, index) => isEvaluated(word, index) && invocation.evaluated.push(start + 1 + index));
  return undefined;
}

function evaluationTest(name: string, given: readonly string[]): (word: string, index: number) => boolean {
  // A value at the start of a word may turn out to be an option.
  const mayBe = (option: string, word = ''): boolean => word === option || word.startsWith(MARK_START);
  if (name === 'eval' || name === 'trap' || EVALUATES_ALL.test(name)) return () => true;
  if (name === 'printf') return () => given.length > 1 && mayBe('-v', given[0]);
  if (name === 'test' || name === '[') return (_word, index) => mayBe('-v', given[index - 1]);
  if (DECLARES.test(name)) {
    const hasAttribute = given.some((word) => /^-\w*[inaA]/.test(word) || word.startsWith(MARK_START));
    return (word) => hasAttribute || !ASSIGNMENT.test(word);
  }
  if (/^(?:[gmn]?awk|g?sed)$/.test(name)) {
    const valued = name.endsWith('awk') ? /^-[vF]$/ : /^-l$/;
    const code = given.findIndex(
      (word, index) => !word.startsWith('-') && !valued.test(given[index - 1] ?? ''),
    );
    return (_word, index) => index === code || given[index - 1] === '-e';
  }
  return (word, index) => word.startsWith('--eval=') || given[index - 1] === '--eval';
}

function skipWrapper(
  words: readonly string[],
  start: number,
  [valued, operands]: readonly [string, number],
  invocation: Invocation,
): number {
  let index = start + 1;
  for (let left = operands; index < words.length; index++) {
    const word = words[index] as string;
    if (ASSIGNMENT.test(word)) continue;
    if (!word.startsWith('-') && left-- === 0) break;
    invocation.evaluated.push(index);
    if (/^-.$/.test(word) && valued.includes(word.slice(1))) invocation.evaluated.push(++index);
  }
  return index;
}

function readInterpreter(
  words: readonly string[],
  start: number,
  codeOption: RegExp,
  isShell: boolean,
  invocation: Invocation,
): number | undefined {
  let hasCode = false;
  let index = start + 1;
  for (; /^[-+]./.test(words[index] ?? '') && words[index] !== '-s'; index++) {
    const word = words[index] as string;
    invocation.evaluated.push(index);
    hasCode ||= codeOption.test(word);
    if (isShell && /^[-+][a-z]*[oO]$/.test(word)) invocation.evaluated.push(++index);
  }
  const operand = words[index];
  if (hasCode) {
    invocation.evaluated.push(index);
    if (isShell) invocation.script = operand;
  } else if (operand === undefined || operand === '-' || operand === '-s') {
    invocation.reads = isShell ? 'shell' : 'code';
  } else invocation.programs.push(index);
  return undefined;
}
