import { fileFromBytes } from '../syntax/text-file.ts';
import { UsageError } from './exit.ts';

/** A TEXT argument. `-` stands for standard input. */
export async function textArgument(given: string): Promise<string> {
  if (given !== '-') return given;
  const { buffer } = await import('node:stream/consumers');
  const { text, fault } = fileFromBytes('-', await buffer(process.stdin));
  if (fault) throw new UsageError('Standard input is not UTF-8 text.');
  return text;
}
