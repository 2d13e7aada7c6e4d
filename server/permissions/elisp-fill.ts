import type { Substitutions } from '../syntax/arguments.ts';
import type { Template } from '../syntax/placeholders.ts';
import { slotsOf, type Unfillable } from './slots.ts';

type Place = 'code' | 'string' | 'comment';

/** In each place, what is skipped whole and, captured, what leaves the place. `?"` is a character, not a string. */
const TOKENS: Record<Place, RegExp> = {
  code: /\?(?:\\(?:[CMSHAs]-|\^))*\\?[^]|(?:\\[^]|[^\s"';()[\]`,\\])+|([";])/g,
  string: /\\[^]|(")/g,
  comment: /(\n)/g,
};

/** Escapes a value inside a string, and elsewhere accepts only a number. */
export function fillElisp(template: Template, values: Substitutions): { readonly code: string } | Unfillable {
  let code = '';
  let place: Place = 'code';
  let authored = '';
  for (const piece of slotsOf(template, values)) {
    if (typeof piece === 'string') {
      authored += piece;
      continue;
    }
    place = placeAfter(authored, place);
    const { placeholder, value } = piece;
    if (place === 'code' && !/^[-+]?\d+(?:\.\d+)?$/.test(value))
      return { reason: `${placeholder.text} stands outside a string, so it must be a number` };
    // `\ ` is nothing, and ends an escape such as `\x4` that the value would otherwise continue.
    const separator = place === 'string' && /\\[x\d]\w*$/.test(authored.slice(-16)) ? '\\ ' : '';
    code += authored + separator + (place === 'comment' ? placeholder.text : value.replace(/["\\]/g, '\\$&'));
    authored = '';
  }
  return { code: code + authored };
}

function placeAfter(text: string, start: Place): Place {
  let place = start;
  for (let position = 0; ;) {
    const tokens = TOKENS[place];
    tokens.lastIndex = position;
    const match = tokens.exec(text);
    if (!match) return place;
    position = tokens.lastIndex;
    if (match[1]) place = place !== 'code' ? 'code' : match[1] === '"' ? 'string' : 'comment';
  }
}
