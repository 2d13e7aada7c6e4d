import type { Command, SyntaxNode } from 'unbash';
import { MARK_START, slotsIn } from './shell-marks.ts';
import { childrenOf, parseShell, wordsOf } from './shell-parser.ts';
import { readInvocation } from './shell-programs.ts';

/** How a value is kept as text where it stands. `words` is bare, where one word may become several. */
export type Quoting = 'words' | 'bare' | 'single' | 'double' | 'none';

/** A slot's number, or the name of a variable. */
type Carrier = number | string;

/** All that a script would run, as far as its text tells, and what becomes of each marked value. */
export interface Survey {
  /** The words of every command, from each program on, however deeply it is nested or wrapped. */
  readonly commands: string[][];
  /** By slot. A slot in a comment has none. */
  readonly quoting: Map<number, Quoting>;
  /** What is read as code, quoted or not. */
  readonly evaluated: Set<Carrier>;
  /** What decides which program runs. */
  readonly programs: Set<Carrier>;
  /** Slots that are arguments of `test`, where several words can make an expression. */
  readonly tested: Set<number>;
  isWellFormed: boolean;
}

interface Context {
  readonly quoting: Quoting;
  readonly isEvaluated?: boolean;
  readonly isProgram?: boolean;
  /** The variables that receive this text. */
  readonly targets: readonly string[];
  /** How many `eval` or `sh -c` scripts lie around it. */
  readonly depth: number;
}

const MAX_SCRIPT_DEPTH = 5;
const PROGRAM_VARIABLES = ['PATH', 'BASH_ENV', 'ENV', 'LD_PRELOAD', 'PS4'];
const EVALUATING_TEST = /^-(?:eq|ne|lt|le|gt|ge|v|R)$/;

export function surveyScript(source: string): Survey {
  const surveyor = new Surveyor();
  try {
    surveyor.visit(parseShell(source), { quoting: 'bare', targets: [], depth: 0 });
  } catch (error) {
    // A sum of many thousand terms is a tree deeper than the stack.
    if (!(error instanceof RangeError)) throw error;
    surveyor.survey.isWellFormed = false;
  }
  return surveyor.finish();
}

class Surveyor {
  readonly survey: Survey = {
    commands: [],
    quoting: new Map(),
    evaluated: new Set(),
    programs: new Set(PROGRAM_VARIABLES),
    tested: new Set(),
    isWellFormed: true,
  };
  /** What each variable is given. */
  readonly #sources = new Map<Carrier, Set<Carrier>>();

  /** `n=$1; echo $((n))` evaluates the value as surely as `$(($1))` does. */
  finish(): Survey {
    for (const carriers of [this.survey.evaluated, this.survey.programs])
      for (const carrier of carriers)
        for (const source of this.#sources.get(carrier) ?? []) carriers.add(source);
    return this.survey;
  }

  visit(node: SyntaxNode, outer: Context): void {
    const context = enter(node, outer);
    if (node.type === 'Script' && node.errors?.length) this.survey.isWellFormed = false;
    if (node.type === 'Command') return this.#visitCommand(node, context);
    const children = childrenOf(node);
    const fedShell = node.type === 'Pipeline' ? children.findLastIndex(readsShellCode) : -1;
    children.forEach((child, index) =>
      this.visit(child, index < fedShell ? { ...context, isProgram: true } : contextOf(child, node, context)),
    );

    const text = 'text' in node ? node.text : node.type === 'ArithmeticWord' ? node.value : '';
    const slots = slotsIn(node.type === 'ArithmeticCommand' ? node.body : text);
    for (const slot of slots) {
      if (context.depth > 0 || this.survey.quoting.has(slot)) continue;
      this.survey.quoting.set(slot, children.length === 0 ? context.quoting : 'none');
    }
    for (const carrier of [...(children.length === 0 ? slots : []), ...variablesOf(node, children, context)])
      this.#record(carrier, context);
  }

  #record(carrier: Carrier, { isEvaluated, isProgram, targets }: Context): void {
    if (isEvaluated) this.survey.evaluated.add(carrier);
    if (isProgram) this.survey.programs.add(carrier);
    for (const target of targets)
      this.#sources.set(target, (this.#sources.get(target) ?? new Set()).add(carrier));
  }

  #visitCommand(command: Command, context: Context): void {
    const words = wordsOf(command);
    const { programs, evaluated, script, reads } = readInvocation(words);
    const [programSet, evaluatedSet] = [new Set(programs), new Set(evaluated)];
    const lastProgram = programs.at(-1) ?? 0;
    const isTest = /^(?:test|\[|printf)$/.test(words[lastProgram] ?? '');
    for (const start of programs.slice(0, MAX_SCRIPT_DEPTH * 4))
      this.survey.commands.push(words.slice(start));
    if (programs.length > MAX_SCRIPT_DEPTH * 4) this.survey.isWellFormed = false;

    (command.name ? [command.name, ...command.args] : []).forEach((word, index) => {
      const isEvaluated = context.isEvaluated || evaluatedSet.has(index);
      const isProgram = context.isProgram || programSet.has(index);
      const isList = index > lastProgram && word.type === 'Word';
      const assigned = index < lastProgram ? /^(\w+)=/.exec(word.text)?.[1] : undefined;
      const targets = assigned ? [...context.targets, assigned] : context.targets;
      this.visit(word, { ...within(context, isList ? 'words' : 'bare'), isEvaluated, isProgram, targets });
      const isFormat = index === lastProgram + 1;
      if (isTest && (words[lastProgram] !== 'printf' || isFormat))
        for (const slot of slotsIn(word.text)) this.survey.tested.add(slot);
    });
    for (const node of command.prefix) if (node.type === 'Assignment') this.visit(node, context);
    if (script !== undefined) this.#visitScript(script, context);
    for (const node of command.redirects) {
      const input =
        node.type === 'HereDoc' ? node.body.text : node.type === 'HereString' && node.target?.value;
      const isCode = reads !== undefined && typeof input === 'string';
      const isScriptFile = reads !== undefined && node.operator === '<';
      this.visit(node, {
        ...context,
        isEvaluated: context.isEvaluated || isCode,
        isProgram: context.isProgram || isScriptFile,
      });
      if (isCode && reads === 'shell') this.#visitScript(input, context);
    }
  }

  #visitScript(source: string, context: Context): void {
    if (context.depth === MAX_SCRIPT_DEPTH) this.survey.isWellFormed = false;
    else this.visit(parseShell(source), { ...context, quoting: 'bare', depth: context.depth + 1 });
  }
}

/** Once no quoting helps, none further in does. */
function within(context: Context, quoting: Quoting): Context {
  return context.quoting === 'none' ? context : { ...context, quoting };
}

function enter(node: SyntaxNode, context: Context): Context {
  switch (node.type) {
    case 'SingleQuoted':
      return within(context, 'single');
    case 'DoubleQuoted':
      return within(context, 'double');
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return within(context, node.text.startsWith('`') ? 'none' : 'bare');
    case 'BraceExpansion':
    case 'Glob':
      return within(context, 'bare');
    case 'ArrayValue':
      return within(context, 'words');
    case 'AnsiCQuoted':
    case 'LocaleString':
    case 'ExtendedGlob':
    case 'HereDocBody':
      return within(context, 'none');
    case 'ParameterExpansion':
      return { ...context, quoting: 'none', isEvaluated: context.isEvaluated || isIndirect(node.text) };
    case 'HereDocDelimiter':
      return { ...context, isProgram: true };
    case 'ArithmeticExpansion':
    case 'ArithmeticCommand':
    case 'ArithmeticBinary':
    case 'ArithmeticUnary':
    case 'ArithmeticTernary':
    case 'ArithmeticGroup':
    case 'ArithmeticWord':
    case 'Slice':
      return { ...context, quoting: 'none', isEvaluated: true };
    case 'TestUnary':
    case 'TestBinary':
      return EVALUATING_TEST.test(node.operator) ? { ...context, isEvaluated: true } : context;
    case 'Redirect':
      // Bash expands the word after `>&` twice.
      return node.operator.endsWith('&') ? { ...context, isEvaluated: true } : context;
    default:
      return context;
  }
}

/** The context of a child whose place in its parent matters. */
function contextOf(child: SyntaxNode, parent: SyntaxNode, context: Context): Context {
  const evaluated: Context = { ...context, quoting: 'none', isEvaluated: true };
  if ('index' in parent && child === parent.index) return evaluated;
  if (parent.type === 'ArrayValue' && child.type === 'Word' && child.text.startsWith('[')) return evaluated;
  if ('name' in parent && child === parent.name) return { ...context, isProgram: true };
  if (parent.type === 'Assignment') return { ...context, targets: [...context.targets, parent.name] };
  if ((parent.type === 'For' || parent.type === 'Select') && child.type === 'Word')
    return { ...within(context, 'words'), targets: [...context.targets, parent.name.value] };
  return context;
}

/** `${!name}` and `${name@P}` read the variable's value as a name or as a prompt. */
function isIndirect(expansion: string): boolean {
  return expansion.startsWith('${!') || expansion.endsWith('@P}');
}

function variablesOf(node: SyntaxNode, children: readonly SyntaxNode[], context: Context): string[] {
  if (node.type === 'SimpleExpansion') return [node.text.slice(1)];
  if (node.type === 'ParameterExpansion') return [node.parameter];
  // Arithmetic names a variable without a `$`.
  if (!context.isEvaluated || children.length > 0 || !('value' in node)) return [];
  const text = String(node.value);
  const isArithmetic =
    node.type === 'ArithmeticWord' || context.quoting === 'none' || /^[\w=+*/-]+$/.test(text);
  return isArithmetic && !text.includes(MARK_START) ? (text.match(/[A-Za-z_]\w*/g) ?? []) : [];
}

function readsShellCode(node: SyntaxNode): boolean {
  return node.type === 'Command' && readInvocation(wordsOf(node)).reads === 'shell';
}
