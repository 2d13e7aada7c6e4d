import type { Markup } from '../../syntax/markup.ts';
import type { Span } from '../../syntax/span.ts';
import { describeTerm, readersOf, type Term } from '../terms.ts';

export interface Completion {
  readonly label: string;
  readonly kind: 'key' | 'value' | 'skill' | 'variable' | 'tool' | 'event' | 'file' | 'folder' | 'heading';
  /** Default: the label. */
  readonly insertText?: string;
  readonly detail?: string;
  /** The source that the label stands for once it is in the draft. */
  readonly binds?: string;
  /** Called only for the item that the user is looking at. */
  readonly documentation?: () => Markup;
}

export interface Completions {
  /** What an item replaces. */
  readonly span: Span;
  readonly items: readonly Completion[];
  /** Whether typing on may bring items that are not here. */
  readonly isIncomplete: boolean;
  /** Whether skills belong among the items, which needs the index. */
  readonly holdsSkills?: boolean;
}

export function termCompletion(kind: Completion['kind'], term: Term): Completion {
  return { label: term.name, kind, detail: readersOf(term), documentation: () => describeTerm(term) };
}

const MOST_ITEMS = 100;

/** The first items whose names start with what was typed, then those that hold it further on. */
export function bestMatches<Item>(
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  typed: string,
  isOffered: (item: Item) => boolean = () => true,
): { matches: Item[]; isIncomplete: boolean } {
  const wanted = typed.toLowerCase();
  const leading: Item[] = [];
  const inner: Item[] = [];
  for (const item of items) {
    const position = nameOf(item).toLowerCase().indexOf(wanted);
    if (position >= 0 && isOffered(item)) (position === 0 ? leading : inner).push(item);
    if (leading.length > MOST_ITEMS) break;
  }
  const matches = [...leading, ...inner];
  return { matches: matches.slice(0, MOST_ITEMS), isIncomplete: matches.length > MOST_ITEMS };
}

/** Fixed words, each with what it means. */
export function wordCompletions(details: Readonly<Record<string, string>>): Completion[] {
  return Object.entries(details).map(([label, detail]) => ({ label, kind: 'value', detail }));
}
