import * as z from 'zod';
import type { Command } from './command.ts';
import { commands } from './table.ts';

/** A key of a command's input that the user has to give. */
export interface Question {
  readonly key: string;
  readonly prompt: string;
  readonly holds: 'text' | 'skill' | 'folder';
  /** An empty answer will do. */
  readonly isOptional?: boolean;
}

/** A command as an editor offers it. The editor adds `uri` and `line` from its cursor, and asks the rest. */
export interface MenuEntry {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly questions: readonly Question[];
  /** Whether it acts on the text at the cursor. */
  readonly takesLine: boolean;
}

export function commandMenu(): MenuEntry[] {
  return Object.entries<Command>(commands)
    .filter(([, { unlisted, returnsData }]) => !unlisted && !returnsData)
    .map(([name, command]) => ({
      name,
      title: command.title,
      summary: command.summary,
      questions: questionsOf(command),
      takesLine: 'line' in command.input.shape,
    }));
}

function questionsOf({ input, slash }: Command): Question[] {
  if (slash) return [{ key: 'arguments', prompt: slash, holds: 'text', isOptional: slash.startsWith('[') }];
  return Object.entries<z.ZodType>(input.shape)
    .filter(([, schema]) => !z.safeParse(schema, undefined).success)
    .map(([key, schema]) => ({
      key,
      prompt: (schema.description ?? key).replace(/\.$/, ''),
      holds: (schema.meta()?.holds as Question['holds'] | undefined) ?? 'text',
    }));
}
