import { LIMITS } from '../../../shared/limits.ts';
import type { Skill } from '../../syntax/skill.ts';
import { spanAt, textOf } from '../../syntax/span.ts';
import { repairYaml, type OneLineValue } from '../../syntax/yaml-repair.ts';
import { entryOf, parseYaml, type YamlDocument, type YamlEntry } from '../../syntax/yaml.ts';
import { unknownTagIn, type Dialect } from './dialects.ts';
import type { Fields, Objection } from './host.ts';

export const NO_HEADER: Objection = {
  cause: 'fence',
  reason: 'the file does not start with a header between `---` lines',
};

const BAD_YAML: Objection = { cause: 'yaml', reason: 'the header is not valid YAML' };

export function isObjection(result: object): result is Objection {
  return 'cause' in result;
}

export function beyondLimit(what: string): Objection {
  return { cause: 'file', reason: `${what}, which is past what skillwright reads`, isUncertain: true };
}

/** The text as a lenient UTF-8 reader sees it, without a byte order mark. */
export function lenientText({ file }: Skill): string {
  return file.fault?.kind === 'encoding' ? new TextDecoder().decode(file.fault.bytes) : file.text;
}

/** The encoding that a file's byte order mark announces. */
export function utf16Of(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

/** Parses the YAML that an agent has cut from a skill, if need be with quotes around some values. */
export function readFields(
  skill: Skill,
  cut: string,
  dialect: Dialect,
  needsQuotes?: (value: OneLineValue) => boolean,
): Fields | Objection {
  if (cut.length > LIMITS.headerBytes) return beyondLimit('the header is larger than 64 KiB');
  const yaml = dialect.lineBreaks ? cut.replace(dialect.lineBreaks, '\n') : cut;
  if (dialect.refuses?.some((pattern) => pattern.test(yaml))) return BAD_YAML;
  const parse = (text: string): Fields | Objection => {
    const span = spanAt(0, text.length);
    return accept(text, needsQuotes ? repairYaml(text, span, needsQuotes) : parseYaml(text, span), dialect);
  };
  const { header } = skill;
  const isShared = !needsQuotes && header.state !== 'too-large' && yaml === textOf(skill.text, header.span);
  const asWritten = isShared ? accept(skill.text, header.strict, dialect) : parse(yaml);
  if (asWritten !== BAD_YAML) return asWritten;
  const overlooked = (dialect.overlooks ?? []).reduce((text, rewrite) => rewrite(text), yaml);
  return overlooked === yaml ? asWritten : parse(overlooked);
}

function accept(
  text: string,
  { root, errors, duplicateKeys }: YamlDocument,
  dialect: Dialect,
): Fields | Objection {
  if (errors[0]?.code === 'LIMIT') return beyondLimit(errors[0].message.replace('The', 'the'));
  if (errors.length > 0) return BAD_YAML;
  const { uniqueKeys } = dialect;
  const read = uniqueKeys?.map((keys) =>
    keys.split('.').reduce<Pick<YamlEntry, 'value'> | undefined>((entry, key) => entryOf(entry?.value, key), {
      value: root,
    }),
  );
  const key = duplicateKeys.find(({ repeat }) => read?.includes(repeat) ?? true)?.repeat.key;
  if (key !== undefined) return { cause: 'duplicate-key', key, reason: `\`${key}\` is given twice` };
  const tag = dialect.rejectsUnknownTags && unknownTagIn(root)?.tag;
  return tag ? { cause: 'yaml', reason: `\`${tag}\` is read as an unknown YAML tag` } : { text, root };
}
