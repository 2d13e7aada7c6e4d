/** `1,024`. `toLocaleString` would cost more to start than a whole check. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}
