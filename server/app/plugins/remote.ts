import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { resolveSetting } from '../../catalog/roots.ts';
import { NEVER_ENTERED } from '../../catalog/walk.ts';
import { STAGING_PREFIX } from '../../catalog/plugin-registry.ts';

export interface Remote {
  readonly ok: true;
  /** What Git is given. It may hold a password, so it is never shown. */
  readonly url: string;
  /** Where it is installed, below the plugin root. */
  readonly parts: readonly string[];
}

const GITHUB = /^[a-z\d][\w-]*\/[\w.-]+\/?$/i;
const LOCAL = /^(?:\.{1,2}(?:[/\\]|$)|~?[/\\]|[a-z]:[/\\])/i;
const URL_FORM = /^(?:https?|ssh|git):\/\/(?:[^/]*@)?(?<host>[a-z\d][\w.-]*)(?::\d+)?\/(?<rest>[^?#]+)$/i;
const SCP_FORM = /^(?:\w[\w.-]*@)?(?<host>[a-z\d][\w.-]*):(?!\/\/|:)(?<rest>.+)$/i;

/** `OWNER/REPO`, a Git URL, or the path of a repository. */
export function parseRemote(given: string, folder: string, home: string): Remote | Failure {
  if (GITHUB.test(given)) return remote(`https://github.com/${given}`, ['github.com', ...partsOf(given)]);
  const isFileUrl = given.startsWith('file://');
  if (isFileUrl || LOCAL.test(given)) {
    const url = isFileUrl ? given : resolveSetting(folder, home, given);
    return remote(url, ['local', ...partsOf(path.normalize(url.replace(/^file:\/\//, ''))).slice(-2)]);
  }
  const { host, rest } = (URL_FORM.exec(given) ?? SCP_FORM.exec(given))?.groups ?? {};
  return remote(given, host && rest ? [host.toLowerCase(), ...partsOf(rest)] : []);
}

function partsOf(text: string): string[] {
  return text
    .replace(/[/\\]?\.git[/\\]*$/, '')
    .split(/[/\\]/)
    .filter(Boolean)
    .map((part) => part.replaceAll('%20', '-').replaceAll(/[^\w.-]+/g, '-'));
}

function remote(url: string, parts: readonly string[]): Remote | Failure {
  const isUnfit = (part: string): boolean =>
    /^\.+$/.test(part) || NEVER_ENTERED.has(part.toLowerCase()) || part.startsWith(STAGING_PREFIX);
  return parts.length < 2 || parts.some(isUnfit)
    ? failure('invalid-input', 'Give OWNER/REPO, a Git URL, or a path that starts with `/`, `./` or `~/`.')
    : { ok: true, url, parts };
}
