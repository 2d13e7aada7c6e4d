import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import { offsetOf } from '../../app/positions.ts';
import type { Feature } from '../feature.ts';
import type { CompletionOffer } from '../session.ts';

export const REBIND_COMMAND = `${COMMAND_PREFIX}rebind`;

/**
 * Binds a completed name to the skill that was offered. Half the editors never say which item was picked, so the
 * last list is kept, and an edit that leaves one of its names where the list was asked for counts as picking it.
 */
export const bindings: Feature = (session) => {
  const { events, store, uris } = session;
  let offer: CompletionOffer | undefined;
  let lastWord = '';

  const wordAt = ({ path, start }: CompletionOffer): string => {
    const file = store.live.read(path);
    const dollar = file ? offsetOf(file, start) - 1 : 0;
    return /^\$([\w.:-]+)/.exec(file?.text.slice(dollar, dollar + 400) ?? '')?.[1] ?? '';
  };
  const bind = (path: string, name: string, source: string): void =>
    store.setBindings(path, new Map(store.bindingsOf(path)).set(name, source));

  events.on('offered', (latest) => {
    offer = latest.sources.size > 0 ? latest : undefined;
    lastWord = offer ? wordAt(offer) : '';
  });

  events.prependListener('buffer', (path) => {
    if (offer?.path !== path) return;
    const word = wordAt(offer);
    const name = offer.sources.has(word) ? word : word.replace(/[.:-]+$/, '');
    const source = offer.sources.get(name);
    // A word that merely stays as it was has not been picked anew, and keeps the binding that it has.
    const isPicked = !lastWord.startsWith(name) || !store.bindingsOf(path)?.has(name);
    lastWord = word;
    if (source !== undefined && isPicked) bind(path, name, source);
  });

  session.internalCommands.set(REBIND_COMMAND, (input) => {
    const { uri, name, source } = input as Record<'uri' | 'name' | 'source', string>;
    const path = uris.pathOf(uri);
    if (path === undefined) return;
    offer = undefined;
    bind(path, name, source);
    events.emit('buffer', path);
  });
  return {};
};
