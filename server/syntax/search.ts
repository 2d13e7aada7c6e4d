/**
 * `text.includes(word)`, for a word that few texts hold. The engine leaps from one first letter to the next,
 * so a search from the rare letter at `rareAt` is several times quicker.
 */
export function holdsRareWord(text: string, word: string, rareAt: number): boolean {
  // Of a longer piece, the engine would build a table and read every letter.
  const piece = word.slice(rareAt, rareAt + 6);
  for (let at = text.indexOf(piece, rareAt); at >= 0; at = text.indexOf(piece, at + 1))
    if (text.startsWith(word, at - rareAt)) return true;
  return false;
}
