import assert from 'node:assert/strict';
import path from 'node:path';
import { ADDRESS_SCHEME, encodePart, parseAddress } from '../../../server/catalog/address.ts';
import type { Target } from '../target.ts';

const DIGEST = '0123456789abcdef'.repeat(4);

function format({ kind, label, digest, origin, parts }) {
  const head = kind === 'exact' ? `${encodePart(label)}@${digest}` : encodePart(origin);
  return ADDRESS_SCHEME + [head, ...parts.map(encodePart)].join('/');
}

export const addresses: Target = {
  seeds: [`a%3Ab@${DIGEST}/references/caf%C3%A9%20x.md`, 'local-agents/a/b/', 'plugin/p/a/../b'],
  words: ['/', '..', '.', '%2e', '%2E', '%2F', '%5C', '%00', '%25', '%C3%A9', '%ED%A0%80', '@', `@${DIGEST}`],
  check(input) {
    const text = ADDRESS_SCHEME + input;
    const address = parseAddress(text);
    if (address) {
      assert.equal(format(address), text.replace(/\/$/, ''), 'only the canonical spelling is read');
      for (const system of [path.posix, path.win32]) {
        const steps = system.join('skill', ...address.parts).split(system.sep);
        assert.deepEqual(steps, ['skill', ...address.parts], 'each part is one step down');
      }
    }
    const parts = input.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part) && !part.includes('\0'));
    const exact = { kind: 'exact', label: 'a:b', digest: DIGEST, parts };
    assert.deepEqual(parseAddress(format(exact)), exact, 'any file has an address that leads back to it');
  },
};
