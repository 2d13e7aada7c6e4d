import path from 'node:path';
import { splitArguments, type Substitutions } from './arguments.ts';
import { parseBody, type Body, type Declaration, type Injection } from './body.ts';
import { isWellFormed, parseHeader, type Header } from './header.ts';
import { readMarkdown, type Markdown } from './markdown.ts';
import { isValidName, readMetadata, type Metadata } from './metadata.ts';
import type { TextFile } from './text-file.ts';

export const SKILL_FILE_NAME = 'SKILL.md';

const INJECTION_MARKS = ['!`', '!el`', '```!'];

/** Why a skill file is passed over. Lint says more. */
export type LoadFault = 'file' | 'file-name' | 'header' | 'name' | 'primitives';

/** One version of one SKILL.md, parsed. It never throws, and it reads the body only when asked to. */
export class Skill {
  readonly file: TextFile;
  readonly path: string;
  readonly text: string;
  readonly folder: string;
  /** Differs from `path` where the file is a link. */
  readonly realPath: string;
  /** The skill's identity. A name is only a label. */
  readonly source: string;
  readonly header: Header;
  readonly metadata: Metadata;
  /** The `name` field where valid, else the folder's name. */
  readonly rawName: string;
  readonly loadFault: LoadFault | undefined;
  #markdown: Markdown | undefined;
  #body: Body | undefined;
  #declarations: readonly Declaration[] | undefined;
  #injections: readonly Injection[] | undefined;

  constructor(file: TextFile, realPath: string = file.path) {
    this.file = file;
    this.path = file.path;
    this.text = file.text;
    this.folder = path.dirname(file.path);
    this.realPath = realPath;
    this.source = `file:${realPath}`;
    this.header = parseHeader(file.text);
    this.metadata = readMetadata(file.text, this.header);
    this.rawName = this.metadata.name ?? path.basename(this.folder);
    this.loadFault = findLoadFault(this);
  }

  get markdown(): Markdown {
    return (this.#markdown ??= readMarkdown(this.text, this.header.bodyStart));
  }

  get body(): Body {
    const { text, header, metadata } = this;
    return (this.#body ??= parseBody(text, header.bodyStart, metadata.argumentNames, () => this.markdown));
  }

  get declarations(): readonly Declaration[] {
    return (this.#declarations ??= this.text.includes('!$')
      ? this.body.nodes.filter((node) => node.kind === 'declaration')
      : []);
  }

  get injections(): readonly Injection[] {
    return (this.#injections ??= INJECTION_MARKS.some((mark) => this.text.includes(mark))
      ? this.body.nodes.filter((node) => node.kind === 'injection')
      : []);
  }

  substitutions(raw: string, sessionId = ''): Substitutions {
    const { declaresArguments, effort = '' } = this.metadata;
    return {
      raw,
      tokens: splitArguments(raw),
      declaresArguments,
      sessionId,
      skillFolder: this.folder,
      effort,
    };
  }
}

function findLoadFault(skill: Skill): LoadFault | undefined {
  if (skill.file.fault) return 'file';
  if (path.basename(skill.path) !== SKILL_FILE_NAME) return 'file-name';
  if (!isWellFormed(skill.header)) return 'header';
  if (!isValidName(skill.rawName)) return 'name';
  return skill.metadata.primitives === 'malformed' ? 'primitives' : undefined;
}
