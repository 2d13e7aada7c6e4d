import { listHosts, type HostId } from '../../shared/hosts.ts';
import { paragraph, strong, ticked, type Markup } from '../syntax/markup.ts';

/** A word of the format that completion offers and hover explains. */
export interface Term {
  readonly name: string;
  /** Our own wording, in which backticks mark code. */
  readonly documentation: string;
  /** The agents that act on it. */
  readonly hosts: readonly HostId[];
  /** Set where only those agents act on it, and skillwright does not. */
  readonly isForeign?: true;
}

export function describeTerm(term: Term): Markup {
  return [
    paragraph(strong(term.name)),
    paragraph(...ticked(term.documentation)),
    paragraph(`Honoured by ${readersOf(term)}.`),
  ];
}

export function readersOf({ hosts, isForeign }: Term): string {
  if (isForeign) return listHosts(hosts);
  return hosts.length === 0
    ? 'skillwright alone'
    : `skillwright${hosts.length > 1 ? ',' : ' and'} ${listHosts(hosts)}`;
}
