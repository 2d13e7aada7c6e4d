import type { Snapshot } from '../catalog/snapshot.ts';
import { namesMeantBy } from '../catalog/unknown-skill.ts';

/** A pasted script is full of `$words`. Past this many, the rest are not compared with every skill. */
const MOST_WORDS = 200;

export interface Doubt {
  readonly message: string;
  readonly help: string;
  /** The visible names that it may have been meant as. */
  readonly meant: readonly string[];
}

/** Of these `$words`, which name no skill, those that seem meant as one. */
export function doubtsAbout(snapshot: Snapshot, words: readonly string[]): Map<string, Doubt> {
  const doubts = new Map<string, Doubt>();
  for (const name of [...new Set(words)].filter((word) => /[a-z]/.test(word)).slice(0, MOST_WORDS)) {
    const doubt = doubtAbout(snapshot, name);
    if (doubt) doubts.set(name, doubt);
  }
  return doubts;
}

/** The same as sentences, for whoever has not seen the composer's diagnostics. */
export function warningsAbout(snapshot: Snapshot, words: readonly string[] = []): string[] {
  if (snapshot.settings.rules?.['unknown-mention'] === 'off') return [];
  return [...doubtsAbout(snapshot, words).values()].map(({ message, help }) => `${message} ${help}`);
}

function doubtAbout(snapshot: Snapshot, name: string): Doubt | undefined {
  const { catalog } = snapshot;
  const doubt = (cause: string, help: string, meant: string[] = []): Doubt => ({
    message: `${cause}, so \`$${name}\` is sent as plain text.`,
    help,
    meant,
  });
  const namesakes = catalog.byRawName(name).length;
  if (namesakes === 0) {
    if (catalog.unloadable.some(({ rawName }) => rawName === name))
      return doubt('This skill does not load', 'Mend it first.');
    const strays = snapshot.skillsNamed(name);
    if (strays.some(({ loadFault }) => loadFault === 'file-name'))
      return doubt("This skill's file is not called `SKILL.md`", 'Rename it.');
    if (strays.length > 0)
      return doubt('This skill lies outside every root', 'Add its folder to `roots` in the settings.');
  }
  const meant = namesMeantBy(catalog, name).filter((each) => {
    const entry = catalog.byName(each);
    return entry?.isEnabled && entry.skill.metadata.userInvocable;
  });
  if (meant.length === 0) return undefined;
  const cause = namesakes > 1 ? `${namesakes} skills have this name` : 'No skill has this name';
  return doubt(cause, `Did you mean ${meant.map((each) => `\`${each}\``).join(' or ')}?`, meant);
}
