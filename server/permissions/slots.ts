import { valueOf, type Substitutions } from '../syntax/arguments.ts';
import type { Placeholder, Template } from '../syntax/placeholders.ts';

/** A placeholder that has a value in this invocation. */
export interface Slot {
  readonly placeholder: Placeholder;
  readonly value: string;
}

/** A value that cannot be kept as text where the author put it. `reason` continues a sentence about the command. */
export interface Unfillable {
  readonly reason: string;
}

/** A template as authored text and slots. A placeholder with no value is the author's text. */
export function slotsOf(template: Template, values: Substitutions): (string | Slot)[] {
  return template.map((node) => {
    if (node.kind === 'text') return node.text;
    const value = valueOf(node, values);
    return value === undefined ? node.text : { placeholder: node, value };
  });
}
