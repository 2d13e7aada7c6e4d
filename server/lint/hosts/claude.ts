import { isWellFormed } from '../../syntax/header.ts';
import { firstParagraph } from '../../syntax/metadata.ts';
import { FILE_START } from '../../syntax/span.ts';
import { scalarAt } from './fields.ts';
import type { Fields, Host } from './host.ts';

/** For `description` and `when_to_use` together. */
export const CLAUDE_ENTRY_CHARACTERS = 1536;

/** 1% of a context window of 200,000 tokens, at four characters a token. */
const LIST_CHARACTERS = 8000;

const BUILTINS = `add-dir agents batch branch btw claude-api clear code-review compact config context copy cost debug
  diff doctor exit export fast fork help hooks ide init login logout loop mcp memory model permissions plan plugin
  rename resume review rewind sandbox security-review simplify skills stats status statusline theme usage`;

const NO_FIELDS: Fields = { text: '', root: { kind: 'map', span: FILE_START, entries: [] } };

/** From its documentation and change log. It has not been run. */
export const claude: Host = {
  id: 'claude',
  version: '2.1.239',
  evidence: 'documented',
  roots: ['~/.claude/skills', '.claude/skills'],
  ownRoots: /\.claude/,
  search: { maxDepth: 1, skips: ['top-file'] },
  keeps: 'first',
  builtins: BUILTINS.split(/\s+/),
  budget: {
    summary:
      'Claude Code lists 1% of the context window, about 8,000 characters of 200,000 tokens. The least used skills lose their descriptions first; name order stands in for that here.',
    fit(entries) {
      let used = entries.reduce((sum, { name }) => sum + name.length, 0);
      return entries.map(({ description }) => {
        used += Math.min(description.length, CLAUDE_ENTRY_CHARACTERS);
        if (used > LIST_CHARACTERS) return 'name-only';
        return description.length > CLAUDE_ENTRY_CHARACTERS ? 'shortened' : 'whole';
      });
    },
  },

  // A header that does not parse is no reason to drop the skill: it loads with no fields.
  open: ({ header, text }) =>
    isWellFormed(header) && header.opener.start === 0 ? { text, root: header.loaded.root } : NO_FIELDS,

  objections: () => [],

  identify(fields, { folder, skill, snapshot }) {
    const plugin = snapshot.pluginOf(skill.path);
    const description =
      scalarAt(fields, 'description')?.trim() || firstParagraph(skill.text, skill.header.bodyStart);
    const isManual = fields !== NO_FIELDS && !skill.metadata.modelInvocable;
    return {
      // Outside a plugin, `name` is only a label.
      name: plugin ? `${plugin.name}:${scalarAt(fields, 'name') || folder}` : folder,
      description: [description, scalarAt(fields, 'when_to_use')?.trim()].filter(Boolean).join(' '),
      hiddenBecause: isManual ? 'of `disable-model-invocation`' : undefined,
    };
  },
};
