import assert from 'node:assert/strict';
import {
  escapeWildcards,
  matchesCommand,
  matchesWildcards,
  mayMatchCommand,
} from '../../../server/permissions/command-pattern.ts';
import { textOf } from '../../../server/syntax/span.ts';
import { parseToolRule, readToolRules } from '../../../server/syntax/tool-rules.ts';
import { parseYaml } from '../../../server/syntax/yaml.ts';
import { assertInside, whole, type Target } from '../target.ts';

const withoutSeparators = (text) => text.replace(/[,\s]/g, '');

export const toolRules: Target = {
  seeds: ['Read, Bash(git log:*) mcp__a__*', '[Bash(ls [a-c]?), "Read(./a b)", 3]', '"Bash(a\\tb)\n Edit"'],
  words: ['Bash(', 'Read', '(', ')', ',', ':*', '*', '?', '[', ']', '[!', '-', '"', "'", 'git ', '\n- '],
  check(text) {
    const { root } = parseYaml(text, whole(text));
    const entries = readToolRules(text, root);
    if (typeof root.value === 'string') {
      const joined = entries.map((entry) => entry.text).join('');
      assert.equal(withoutSeparators(joined), withoutSeparators(root.value), 'only separators are dropped');
    }
    for (const { text: entry, span, rule } of entries) {
      assertInside(whole(text), span, 'an entry');
      if (root.kind === 'scalar' && span !== root.span)
        assert.equal(textOf(text, span), entry, 'an entry has its text');
      if (!rule) continue;
      const { tool, specifier } = rule;
      const written = specifier === undefined ? tool : `${tool}(${specifier})`;
      assert.deepEqual(parseToolRule(written), rule, 'a rule reads as it is written');
    }

    const [pattern, command = ''] = text.slice(0, 200).split('\n');
    assert(matchesWildcards(escapeWildcards(pattern), pattern), 'an escaped text matches itself');
    assert.equal(
      matchesWildcards(escapeWildcards(pattern), command),
      pattern === command,
      'and nothing else',
    );
    if (matchesCommand(pattern, command))
      assert(mayMatchCommand(pattern, [...command].slice(0, 3).join('')), 'the start of a match may match');
  },
};
