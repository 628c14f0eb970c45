export function thousands(count: number): string {
  return count.toLocaleString("en");
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}
